"""The columns of an edge list that weigh its rows, or may mark some as non-links."""

import re
import shlex
from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.formats.edge_list import counted
from pulink.io.ids import as_ids
from pulink.io.tables.cells import is_missing, to_flags
from pulink.io.tables.table import MANY, SAMPLE, Table, question
from pulink.io.tables.vocabulary import MEASURES, words

_FEW = 5  # values of a column that says yes or no, with its ways to say neither
_NEGATION = re.compile(r"(?:non|not|no|in|un)[-_ ]?(.{4,})")


def read_weights(table: Table, others: list[int], options: LinkOptions) -> dict[int, np.ndarray]:
    """The weights, if there are any, and then the labels, each under its column's position."""
    called = {table.label(i).lower(): i for i in others}
    weight = called.get("weight") if options.weight is None else table.find(options.weight)
    found = {}
    if weight is not None and np.isfinite(to_flags(table.column(weight))).any():
        found[weight] = table.numbers(weight, "weight")
    elif options.weight is not None:
        raise InputError(f"{table.name}: column {options.weight} holds no numbers")
    # Beside other columns, or if it denies most rows, a label may be about something else.
    rest = [i for i in others if i != weight and not table.is_row_index(i)]
    if rest == [called.get("label")] and options.time is None:
        labels = to_flags(table.column(rest[0]))
        if _is_flag(labels) and 3 * (labels > 0).sum() >= len(labels):
            found[rest[0]] = np.where(labels <= 0, 0.0, 1.0)
    return found


def refuse_possible_non_links(
    table: Table, others: list[int], last_end: int, weighted: bool, options: LinkOptions
) -> None:
    """Ask about each column that may mark non-links, unless --where has chosen by such a column."""
    if any(_is_flag(to_flags(table.column(table.find(c)))) for c in options.conditions):
        return
    denials = {i: _denied(table, i, i == last_end + 1, options.weight is None) for i in others}
    if not (denials := {i: rows for i, rows in denials.items() if rows.any()}):
        return
    readings, doubts, all_rows = {}, [], "--weight none"
    for i, denied in list(denials.items())[:MANY]:
        cells, label, number = table.column(i), table.label(i), table.number(i)
        doubts.append(f"{label} is {cells[int(denied.argmax())].as_py()!r}")
        values, texts = to_flags(cells), table.distinct(i)[: _FEW + 1].to_pylist()
        worded = (np.isnan(values) & ~is_missing(cells)).any()
        if (weighted or worded) and len(texts) <= _FEW:  # --weight is taken, or cannot read it
            linked = cells.filter(values > 0).unique().to_pylist() or _negated(texts).values()
            meaning = f"only the rows where {label} is {' or '.join(map(repr, linked))} are links"
            readings |= {_where(number, linked): meaning} if linked else {}
            all_rows = _where(number, texts) if weighted else all_rows
        elif not denied.all():
            meaning = f"{label} marks {denied.sum():,} of {len(table):,} rows as known non-links"
            readings[f"--weight {number}"] = meaning
    every = {all_rows: "every row is a link"}
    rare = min(denied.mean() for denied in denials.values()) > 0.9  # so hardly the links
    more = f". So may {counted(len(denials) - 1, 'other column')}" * (len(denials) > 1)
    doubt = f"{doubts[0]} in some rows, which may mean no link{more}"
    raise question(table.name, doubt, every | readings if rare else readings | every)


def _denied(table: Table, i: int, follows_ends: bool, unweighted: bool) -> np.ndarray:
    """The rows in which a column says no: as a flag, in words, or as a score of at most 0."""
    name = set(words(table.heading(i)))
    score = unweighted and bool(name & MEASURES or (follows_ends and not name))
    few = len(table.spread(SAMPLE).column(i).unique()) <= _FEW
    if not (few or score) or "directed" in name or table.is_row_index(i):
        return np.zeros(0, bool)
    cells = table.column(i)
    if few and (negated := _negated(table.distinct(i).to_pylist())):
        return np.asarray(pc.is_in(cells, as_ids(negated)))
    values = to_flags(cells)
    rising = (np.diff(values) >= 0).all() and values[-1] > 1
    clock = values.min() == 0 and (rising or np.median(values) > 1e5)  # times may start at 0
    return (values <= 0) & bool((_is_flag(values) and (values > 0).any()) or (score and not clock))


def _is_flag(values: np.ndarray) -> bool:
    return bool(np.isin(values, (-1, 0, 1)).sum() == np.isfinite(values).sum() > len(values) / 4)


def _negated(texts: list[str]) -> dict[str, str]:
    """Such as {"inactive": "active"}, for texts that hold both."""
    plain = {text.lower(): text for text in texts}
    stems = {text: found[1] for text in texts if (found := _NEGATION.fullmatch(text.lower()))}
    return {text: plain[stem] for text, stem in stems.items() if stem in plain}


def _where(column: str, values: Iterable[str]) -> str:
    return " ".join(f"--where {shlex.quote(f'{column}={value}')}" for value in values)
