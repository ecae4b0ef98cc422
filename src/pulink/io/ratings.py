"""A file of ratings, in one of MovieLens's layouts or with a header."""

import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.files import StrPath
from pulink.io.rating_columns import Columns, find_columns
from pulink.io.sources import read_table
from pulink.io.table import SHEET_ERROR, Table, to_numbers

NO_ID = rf"^(|NA|N/A|n/a|NaN|nan|NULL|null)$|{SHEET_ERROR}"
THOUSANDS = r"^[-+]?[1-9]\d{0,2},\d{3}$"


def read_ratings(path: StrPath, *, columns: Columns | None = None) -> pd.DataFrame:
    """The columns `user` and `item` (as text), `rating`, and `time` if the file has one.

    `columns` maps those four roles to a column's name or its number from 1; `{"time": None}`
    ignores the time. Of a user's several ratings of one item, the latest is kept: by time, and
    then by position in the file.
    """
    table = read_table(path)
    positions, has_header = find_columns(table, columns or {})
    _refuse_extra_cells(table, table.widths[0] if has_header else table.width)
    table = table.select(slice(has_header, None))
    if not len(table):
        raise InputError(f"{path} has a header but no ratings")

    ratings = pd.DataFrame({role: _ids(table, positions[role], role) for role in ("user", "item")})
    ratings["rating"] = _ratings(table, positions["rating"])
    if "time" in positions:
        ratings["time"] = _times(table, positions["time"])

    repeated = in_time_order(ratings).duplicated(["user", "item"], keep="last").sort_index()
    if repeated.any():
        warnings.warn(
            f"{path}: dropped {repeated.sum():,} ratings that a later one of the same user and "
            f"item replaces, the first on line {table.lines[repeated.argmax()]}",
            stacklevel=2,
        )
    return ratings[~repeated].reset_index(drop=True)


def in_time_order(ratings: pd.DataFrame) -> pd.DataFrame:
    """Sorted by `time`. Without one, and within a tie, rows keep their order."""
    return ratings.sort_values("time", kind="stable") if "time" in ratings else ratings


def _refuse_extra_cells(table: Table, width: int) -> None:
    for row in np.flatnonzero(table.widths > width).tolist():
        if any(table.row(row)[width:]):
            raise table.fault(
                row,
                f"more than the {width} cells expected. Quote any cell that holds the separator, "
                "such as a decimal comma",
            )


def _refuse(table: Table, cells: pa.Array, bad: np.ndarray | pa.Array, message: str) -> None:
    """Name the first bad cell, which takes the place of {} in `message`."""
    if (rows := np.flatnonzero(bad)).size:
        more = f" ({rows.size - 1:,} more rows have this fault)" if rows.size > 1 else ""
        raise table.fault(rows[0], message.replace("{}", repr(cells[rows[0]].as_py()[:40])) + more)


def _ids(table: Table, position: int, role: str) -> pd.Series:
    cells = table.column(position)
    encoded = cells.dictionary_encode()
    absent = pc.match_substring_regex(encoded.dictionary, NO_ID).take(encoded.indices)
    _refuse(table, cells, absent, f"the {role} is missing: {{}} is no id")
    # A table with a gap anywhere is often saved with 7.0 for 7.
    ids = pc.replace_substring_regex(encoded.dictionary, r"^(\d+)\.0$", r"\1").dictionary_encode()
    return ids.take(encoded.indices).to_pandas()


def _ratings(table: Table, position: int) -> np.ndarray:
    cells = table.column(position)
    values = to_numbers(cells)
    _refuse(table, cells, ~np.isfinite(values), "the rating {} is not a number")
    _refuse(
        table,
        cells,
        pc.match_substring_regex(cells, THOUSANDS),
        "the comma in {} may mark decimals or thousands. Write a point, or no mark",
    )
    return values


def _times(table: Table, position: int) -> np.ndarray | pd.Series:
    """Numbers if the first time is one, else dates."""
    cells = table.column(position)
    if np.isfinite(to_numbers(cells[:1])[0]):
        times = to_numbers(cells)
    else:
        times = pd.to_datetime(cells.to_pandas(), format="ISO8601", utc=True, errors="coerce")
    _refuse(
        table,
        cells,
        np.asarray(pd.isna(times)),
        "cannot read the time {}. Write all times as numbers or all like 2024-01-31 18:30, or "
        "ignore them with `columns: {time: null}`",
    )
    return times
