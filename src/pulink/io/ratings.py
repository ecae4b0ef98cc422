"""Ratings from a list with one a row, or from a user by item matrix."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pulink.config.reading import Column, TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.io.cells import is_missing, matches, to_numbers
from pulink.io.ids import as_ids, lacks_id, plain_numbers, respell_numbers
from pulink.io.rating_roles import find_columns, role_of
from pulink.io.tables.delimited import refuse_totals
from pulink.io.tables.header import split_header
from pulink.io.tables.read import read_table
from pulink.io.tables.table import Table
from pulink.io.tables.times import parse_times
from pulink.io.tables.vocabulary import is_usual

RatingColumns = Mapping[str, Column | None]

_MANY_ROWS = 101  # more than the top of a usual scale
_LARGEST = 1e15  # the models sum squared ratings in float32


def read_ratings(
    source: StrPath | pd.DataFrame,
    *,
    columns: RatingColumns | None = None,
    need_ratings: bool = True,
    keep_repeats: bool = False,
    skip_missing: bool | None = None,
    **options: Any,
) -> pd.DataFrame:
    """The columns `user` and `item` (as text), `rating`, and `time` if the source has one.

    `columns` maps those four roles to a column's name or its number from 1; `{"time": None}`
    ignores the time. Without `need_ratings`, the rating may be absent or ignored too. Of a user's
    several ratings of one item the latest is kept, by time and then by position, unless
    `keep_repeats`. `skip_missing` drops the rows that lack a value; if false, a mark such as NA
    is an id. The `options` are `header`, `separator`, `encoding`, `sheet` and `where`. The
    result's `attrs` say how the source was read: in `notes`, in `layout` with the columns' names
    and each role's position, and in `dated`, which is true of dates and of Unix times.
    """
    columns, reading = columns or {}, TableOptions(**options)
    table = _read_rows(source, reading, columns)
    layout: dict[str, Any] = {
        "names": [table.heading(i) for i in range(table.n_columns)],
        "roles": {},
    }
    if not any(columns.values()) and _is_matrix(table):
        line, table = _matrix_roles(table), _listed(table)
        positions = {role: index for index, role in enumerate(table.names)}
    else:
        conditions = dict.fromkeys(map(table.find, reading.conditions), "condition")
        layout["roles"] = positions = find_columns(table, columns, need_ratings, conditions)
        _refuse_shifted_cells(table, positions)
        line = table.describe(conditions | {index: role for role, index in positions.items()})

    notes = [line]
    if skip_missing:
        gaps = np.any([is_missing(table.column(index)) for index in positions.values()], axis=0)
        notes.append(f"Dropped {gaps.sum():,} of its rows, which lack a value.")
        if not len(table := table.select(~gaps)):
            raise InputError(f"{table.name}: every row lacks a value. {line}")
    ids = {role: _ids(table, positions[role], role, skip_missing) for role in ("user", "item")}
    ratings = pd.DataFrame(ids)
    if "rating" in positions:
        ratings["rating"] = _ratings(table, positions["rating"])
    dated = False
    if "time" in positions:
        ratings["time"], dated = _times(table, positions["time"])

    ratings = ratings if keep_repeats else _without_repeats(ratings, table)
    ratings.attrs.update(notes=notes, layout=layout, dated=dated)
    return ratings


def in_time_order(ratings: pd.DataFrame) -> pd.DataFrame:
    """Sorted by `time`. Without one, and within a tie, rows keep their order."""
    return ratings.sort_values("time", kind="stable") if "time" in ratings else ratings


def _read_rows(source: Any, options: TableOptions, columns: RatingColumns) -> Table:
    table = read_table(source, options)
    refuse_totals(table)
    id_columns = [0] if table.width > 4 else [0, 1]  # a matrix has its items in the header
    asked = [*columns.values(), *options.conditions]
    table = split_header(table, options.header, asked=asked, id_columns=id_columns)
    table = _without_numeric_header(table) if options.header is None else table
    if not len(table):
        raise InputError(f"{table.name} has a header but no ratings")
    return table.where(options.conditions)


def _refuse_shifted_cells(table: Table, positions: dict[str, int]) -> None:
    """The header's last name may stand for several cells, if all rows have as many of them."""
    last = (len(table.names) or table.width) - 1
    regular = not np.ptp(table.widths) and max(positions.values()) < last
    decimals = "rating" in positions and matches(table.column(positions["rating"] + 1), r"^\d+$")
    if not regular or np.all(decimals):  # a rating of 3,5 would be two cells
        table.refuse_spare_cells(last + 1)


def _without_numeric_header(table: Table) -> Table:
    """Less pandas' 0, 1, 2, or Matrix Market's count of the ratings below."""
    first = list(table.names or table.row(0))
    numbered = first == [str(at) for at in range(len(first))]
    if table.names or len(table) <= _MANY_ROWS:
        return replace(table, names=()) if numbered else table
    counting = len(first) == 3 and first[2] == str(len(table) - 1)
    header = counting or (numbered and table.column(0).index("0", 1).as_py() < 0)
    return table.select(slice(header, None))


def _is_matrix(table: Table) -> bool:
    """Whether each user has one row, and the other columns are named for items and hold numbers."""
    names = table.names[1:]
    listing = any(role_of(name) or (is_usual(name) and name.isalpha()) for name in names[:3])
    if len(names) < 3 or listing:
        return False
    cells = table.spread(100).block(range(1, len(table.names)))
    text = np.isnan(to_numbers(cells)) & ~is_missing(cells)
    return bool(text.mean() < 0.1) and table.is_key(0)


def _axes(matrix: Table) -> tuple[str, str]:
    """What a matrix's rows are, and what its columns are."""
    return ("item", "user") if role_of(matrix.names[0]) == "item" else ("user", "item")


def _matrix_roles(matrix: Table) -> str:
    rows, columns = _axes(matrix)
    return matrix.describe({0: rows} | dict.fromkeys(range(1, matrix.n_columns), f"{columns}s"))


def _listed(matrix: Table) -> Table:
    """A row for each rating. Where no cell is empty, the zeros stand for the unrated items."""
    matrix.refuse_spare_cells(len(matrix.names))
    names, cells = as_ids(matrix.names[1:]), matrix.block(range(1, len(matrix.names)))
    filled = ~is_missing(cells)
    if filled.all() and (zeros := to_numbers(cells) == 0).any():
        warnings.warn(f"{matrix.name}: took the matrix's zeros for unrated items", stacklevel=3)
        filled = ~zeros
    rows, columns = np.nonzero(filled.reshape(len(matrix), -1))
    if not len(rows):
        raise InputError(f"{matrix.name} has a header but no ratings")
    listed = [matrix.column(0).take(rows), names.take(columns), cells.filter(filled)]
    return Table.from_columns(matrix.name, listed, (*_axes(matrix), "rating"), matrix.lines[rows])


def _ids(table: Table, position: int, role: str, skip_missing: bool | None) -> pd.Series:
    cells, encoded = table.column(position), table.encoded(position)
    if (absent := lacks_id(encoded.dictionary, skip_missing)[np.asarray(encoded.indices)]).any():
        advice = f"the {role} is missing. To drop such rows, pass --skip-missing"
        mark = cells[int(absent.argmax())].as_py()
        table.refuse(cells, absent, advice + "; if {} is an id, --no-skip-missing" * bool(mark))
    ids = plain_numbers(respell_numbers(encoded.dictionary, table.name))
    return ids.dictionary_encode().take(encoded.indices).to_pandas()


def _ratings(table: Table, position: int) -> np.ndarray:
    cells, values = table.column(position), table.numbers(position, "rating")
    table.refuse(cells, ~np.isfinite(values), "the rating {} is not a number")
    too_large = f"the rating {{}} is beyond ±{_LARGEST:g}. Mend it, or rescale all ratings"
    table.refuse(cells, np.abs(values) > _LARGEST, too_large)
    return values


def _times(table: Table, position: int) -> tuple[np.ndarray | pd.DatetimeIndex, bool]:
    """Numbers as they are, and dates in UTC; and whether they count from 1970."""
    cells, ignore = table.column(position), "--time none or `columns: {time: null}`"
    try:
        times = parse_times(cells, f"{table.name}, {table.label(position)}", table.lines)
    except InputError as error:
        raise InputError(f"{error}. To ignore the times, give {ignore}") from None
    table.refuse(
        cells, np.isnan(times.values), f"the time is missing. To ignore all, give {ignore}"
    )
    dates = times.dated and not table.is_numeric(position)
    values = pd.to_datetime(times.values, unit="s", utc=True) if dates else times.values
    return values, times.dated


def _without_repeats(ratings: pd.DataFrame, table: Table) -> pd.DataFrame:
    repeated = in_time_order(ratings).duplicated(["user", "item"], keep="last").sort_index()
    if repeated.any():
        warnings.warn(
            f"{table.name}: dropped {repeated.sum():,} ratings that a later one of the same user "
            f"and item replaces, the first on line {table.lines[repeated.argmax()]}",
            stacklevel=3,
        )
    return ratings[~repeated].reset_index(drop=True)
