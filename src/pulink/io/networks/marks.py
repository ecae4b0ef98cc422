"""Choosing the columns of an edge list that weigh its rows, or mark some as non-links."""

import numpy as np

from pulink.errors import InputError
from pulink.io.networks.listing import Options
from pulink.io.tables.numbers import as_digits, strict_numbers, to_marks
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import MEASURES, words

_UNCLEAR = (
    "{} is {{}}, which may mean no link. Pass --weight {} if only rows above 0 are links, or "
    "--weight none if all are"
)


def choose_marks(table: Table, others: list[int], options: Options) -> dict[int, np.ndarray]:
    """The weights, if there are any, and then the labels, each under its column's position."""
    called = {table.label(i).lower(): i for i in others}
    weight = called.get("weight") if options.weight is None else table.find(options.weight)
    marks = {}
    if weight is not None and np.isfinite(to_marks(table.column(weight))).any():
        marks[weight] = strict_numbers(table, as_digits(table.column(weight)), "weight")
    elif options.weight is not None:
        raise InputError(f"{table.name}: column {options.weight} holds no numbers")
    if "label" in called and _is_flag(labels := to_marks(table.column(called["label"]))):
        marks[called["label"]] = np.where(labels <= 0, 0.0, 1.0)
    return marks


def refuse_unclear_marks(table: Table, others: list[int], last_end: int) -> None:
    """Ask about a column that may mark non-links, but that neither its name nor the user chose."""
    for i in others:
        name = set(words(table.label(i))) - {"column", str(i), str(i + 1)}
        measure = name & MEASURES or (not name and i == last_end + 1)
        last = (len(others) == 1 or not name) and i == others[-1] > last_end
        if not (measure or last) or name & {"directed", "type"}:
            continue
        values = to_marks(table.column(i))
        rising = (np.diff(values) >= 0).all() and values[-1] > 1
        clock = values.min() == 0 and (rising or np.median(values) > 1e5)  # times may start at 0
        if (_is_flag(values) and (values > 0).any()) or (measure and not clock):
            table.refuse(table.column(i), values <= 0, _UNCLEAR.format(table.label(i), i + 1))


def _is_flag(values: np.ndarray) -> bool:
    return bool(np.isin(values, (-1, 0, 1)).sum() == np.isfinite(values).sum() > len(values) / 2)
