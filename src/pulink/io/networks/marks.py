"""The columns of an edge list that weigh its rows, or mark some as non-links."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.listing import Options
from pulink.io.table import Table, strict_numbers, to_numbers
from pulink.io.vocabulary import MEASURES, words

_TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0", "positive": "1", "negative": "-1"}


def to_marks(cells: pa.Array) -> np.ndarray:
    """Numbers, with 1 and 0 for words such as true and false, and NaN for other text."""
    return to_numbers(_as_digits(cells))


def choose_marks(table: Table, others: list[int], options: Options) -> dict[int, np.ndarray]:
    """The weights, if there are any, and then the labels, each under its column's position."""
    called = {table.label(i).lower(): i for i in others}
    weight = called.get("weight") if options.weight is None else table.find(options.weight)
    marks = {}
    if weight is not None and np.isfinite(to_marks(table.column(weight))).any():
        marks[weight] = strict_numbers(table, _as_digits(table.column(weight)), "weight")
    elif weight is not None and options.weight is not None:
        raise InputError(f"{table.name}: {table.label(weight)} holds no numbers")
    if "label" in called and _is_flag(labels := to_marks(table.column(called["label"]))):
        marks[called["label"]] = np.where(labels <= 0, 0.0, 1.0)
    return marks


def refuse_unclear_marks(table: Table, others: list[int], last_end: int) -> None:
    """Ask about a column that may mark non-links, but that neither its name nor the user chose."""
    for i in others:
        name = set(words(table.label(i))) - {"column", str(i), str(i + 1)}
        measure = name & MEASURES or (not name and i == last_end + 1)
        alone = (len(others) == 1 or not name) and i == others[-1] > last_end
        if measure or (alone and not name & {"directed", "type"}):
            values = to_marks(table.column(i))
            clock = not (values < 0).any() and _is_clock(values)
            mixed = _is_flag(values) and (values > 0).any()
            if (low := values <= 0).any() and (mixed or (measure and not clock)):
                raise table.fault(
                    int(low.argmax()),
                    f"{table.label(i)} is {table.row(int(low.argmax()))[i]}, which may mean no "
                    f"link. Pass --weight {i + 1} if only rows above 0 are links, or --weight none "
                    "if all are",
                )


def _is_flag(values: np.ndarray) -> bool:
    known = values[~np.isnan(values)]
    return len(known) > len(values) / 2 and bool(np.isin(known, (-1, 0, 1)).all())


def _is_clock(values: np.ndarray) -> bool:
    """Whether numbers that start at 0 are times: they only rise, or count many seconds."""
    steps = np.diff(values)
    return bool(((steps >= 0).all() and (steps > 0).sum() > 1) or np.median(values) > 1e5)


def _as_digits(cells: pa.Array) -> pa.Array:
    truth = pc.index_in(pc.ascii_lower(cells), pa.array(_TRUTH, cells.type))
    return pa.array(_TRUTH.values(), cells.type).take(truth).fill_null(cells)
