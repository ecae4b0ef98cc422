"""The columns of an edge list that weigh its rows, or may mark some as non-links."""

import shlex
from collections.abc import Iterable

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.cells import is_missing, to_numbers
from pulink.io.flags import is_flag, to_flags
from pulink.io.formats.edge_list import counted
from pulink.io.tables.questions import question
from pulink.io.tables.table import MANY, SAMPLE, Table
from pulink.io.tables.vocabulary import ANSWERS, MEASURES, words

_FEW = 5  # values of a column that says yes or no, with its ways to say neither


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
    alone = rest == [called.get("label")] and not any(map(says_no, found.values()))
    if alone and options.time is None:
        labels = to_flags(table.column(rest[0]))
        if is_flag(labels) and 3 * (labels > 0).sum() >= len(labels):
            found[rest[0]] = np.where(labels <= 0, 0.0, 1.0)
    return found


def says_no(values: np.ndarray) -> bool:
    """Whether a column's `to_flags` say yes or no, and no in some row."""
    return bool((values <= 0).any()) and is_flag(values)


def refuse_possible_non_links(
    table: Table, others: list[int], third: int, weighted: bool, options: LinkOptions
) -> None:
    """Ask about each column that may mark non-links. `third` is the one after the ends."""
    if any(is_flag(to_flags(table.column(table.find(c)))) for c in options.conditions):
        # --where has chosen by one flag, so another must be named for links to rival it.
        others = [i for i in others if ANSWERS.intersection(words(table.heading(i)))]
    denials = {i: _denied(table, i, i == third, options.weight is None) for i in others}
    if not (denials := {i: rows for i, rows in denials.items() if rows.any()}):
        return
    readings: dict[str, str] = {}
    doubts, all_rows = [], "--weight none"
    for i, denied in list(denials.items())[:MANY]:
        cells, label, column = table.column(i), table.label(i), table.argument(i)
        doubts.append(f"{label} is {cells[int(denied.argmax())].as_py()!r}")
        values, texts = to_flags(cells), table.distinct(i)[: _FEW + 1].to_pylist()
        unread = (np.isnan(values) & (denied | ~is_missing(cells))).any()
        if (weighted or unread) and len(texts) <= _FEW:  # --weight is taken, or cannot read it
            linked = cells.filter(values > 0).unique().to_pylist()
            meaning = f"only the rows where {label} is {' or '.join(map(repr, linked))} are links"
            readings |= {_where(column, linked): meaning} if linked else {}
            all_rows = _where(column, texts) if weighted else all_rows
        elif not denied.all():
            meaning = f"{label} marks {denied.sum():,} of {len(table):,} rows as known non-links"
            readings[f"--weight {column}"] = meaning
    every = {all_rows: "every row is a link"}
    rare = min(denied.mean() for denied in denials.values()) > 0.9  # so hardly the links
    more = f". So may {counted(len(denials) - 1, 'other column')}" * (len(denials) > 1)
    doubt = f"{doubts[0]} in some rows, which may mean no link{more}"
    raise question(table.name, doubt, every | readings if rare else readings | every)


def _denied(table: Table, i: int, is_third: bool, unweighted: bool) -> np.ndarray:
    """The rows in which a column says no: as a flag, or as a score of at most 0."""
    name = set(words(table.heading(i)))
    score = unweighted and bool(name & MEASURES or (is_third and not name))
    few = len(table.spread(SAMPLE).column(i).unique()) <= _FEW
    if not (few or score) or "directed" in name or table.is_row_index(i):
        return np.zeros(0, bool)
    values = to_flags(cells := table.column(i))
    if name & ANSWERS and ((values == 1) | is_missing(cells)).all():  # only the yes is written
        return (values != 1) & (values == 1).any()
    rising = (np.diff(values) >= 0).all() and values[-1] > 1
    clock = values.min() == 0 and (rising or np.median(values) > 1e5)  # times may start at 0
    flag = is_flag(values) and (values > 0).any()
    return values <= 0 if flag else (to_numbers(cells) <= 0) & bool(score and not clock)


def _where(column: str, values: Iterable[str]) -> str:
    return " ".join(f"--where {shlex.quote(f'{column}={value}')}" for value in values)
