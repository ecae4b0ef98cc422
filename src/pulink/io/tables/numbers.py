"""Columns of weights, ratings and yes-or-no marks as numbers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.tables.table import Table, is_missing, to_numbers

_TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0", "positive": "1", "negative": "-1"}
_THOUSANDS = r"^[-+]?[1-9]\d{0,2},\d{3}$"


def to_marks(cells: pa.Array) -> np.ndarray:
    """Numbers, with 1 and 0 for words such as true and false, and NaN for other text."""
    return to_numbers(as_digits(cells))


def as_digits(cells: pa.Array) -> pa.Array:
    if not pc.ascii_is_alpha(cells).true_count:
        return cells
    truth = pc.index_in(pc.ascii_lower(cells), pa.array(_TRUTH, cells.type))
    return pa.array(_TRUTH.values(), cells.type).take(truth).fill_null(cells)


def strict_numbers(table: Table, cells: pa.Array, what: str) -> np.ndarray:
    """`to_numbers` for a column that must hold numbers, or marks such as NA where it has none."""
    values = to_numbers(cells)
    if (unread := np.isnan(values)).any():
        table.refuse(cells, unread & ~is_missing(cells), f"the {what} {{}} is not a number")
    commas = pc.match_substring(cells, ",")
    if pc.all(pc.match_substring_regex(cells.filter(commas), _THOUSANDS)).as_py():
        advice = "the comma in {} may mark decimals or thousands. Write a point, or no mark"
        table.refuse(cells, commas, advice)
    return values
