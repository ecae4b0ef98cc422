"""Ratings from a list with one a row, or from a user by item matrix."""

import re
import warnings
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pulink.config.reading import Column, TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.io.headers import column_argument
from pulink.io.ids import as_ids, without_point
from pulink.io.tables.cells import is_missing, matches, to_flags, to_numbers
from pulink.io.tables.delimited import refuse_totals
from pulink.io.tables.header import split_header
from pulink.io.tables.read import read_table
from pulink.io.tables.table import SAMPLE, Table, question
from pulink.io.tables.times import looks_like_times, parse_times
from pulink.io.tables.vocabulary import is_usual, words

RatingColumns = Mapping[str, Column | None]

_KNOWN_NAMES = {
    "user": r"(u|user|customer|client|visitor|reviewer|rater|member|person|viewer|reader)"
    r"(id|name)?",
    "item": r"(i|item|movie|film|product|book|song|track|game|business)(id|name)?|isbn|asin",
    "rating": r"(book|movie|user)?ratings?|score|stars?|overall",
    "time": r"(unix|review|rating)*(time(stamp)?|date(time)?)|ts|(rated|created)(at|on)",
}
_AMOUNTS = set(  # words for what may stand in for a rating
    words(
        "rating score stars grade liking preference weight value count counts plays playcount "
        "listens views clicks quantity amount hours"
    )
)
_ANNOTATION = r"(?<=\w)\s*(:.*|\(.*\)|\[.*\])$"  # as in `user_id:token` or `rating (1-5)`
_MANY_VALUES = 21  # the steps of a scale from 0 to 20
_MANY_ROWS = 101  # more than the top of a usual scale
_LARGEST = 1e15  # the models sum squared ratings in float32


def read_ratings(
    source: StrPath | pd.DataFrame,
    *,
    columns: RatingColumns | None = None,
    need_ratings: bool = True,
    keep_repeats: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """The columns `user` and `item` (as text), `rating`, and `time` if the source has one.

    `columns` maps those four roles to a column's name or its number from 1; `{"time": None}`
    ignores the time. Without `need_ratings`, the rating may be absent or ignored too. Of a user's
    several ratings of one item the latest is kept, by time and then by position, unless
    `keep_repeats`. The `options` are `header`, `separator`, `encoding`, `sheet` and `where`.
    The result's `attrs["notes"]` say how the source was read.
    """
    columns, reading = columns or {}, TableOptions(**options)
    table = read_table(source, reading)
    refuse_totals(table)
    id_columns = [0] if table.width > 4 else [0, 1]  # a matrix has its items in the header
    asked = [*columns.values(), *reading.conditions]
    table = split_header(table, reading.header, asked=asked, id_columns=id_columns)
    table = _without_numeric_header(table) if reading.header is None else table
    if not len(table):
        raise InputError(f"{table.name} has a header but no ratings")
    table = table.where(reading.conditions)
    if not any(columns.values()) and _is_matrix(table):
        table.refuse_spare_cells(len(table.names))
        rows = "item" if _role_of(table.names[0]) == "item" else "user"
        line = table.describe({0: rows} | dict.fromkeys(range(1, len(table.names)), "ratings"))
        table = _listed(table, rows)
        positions = {role: index for index, role in enumerate(table.names)}
    else:
        filters = dict.fromkeys(map(table.find, reading.conditions), "filter")
        positions = _find_columns(table, columns, need_ratings, filters)
        _refuse_shifted_cells(table, positions)
        line = table.describe(filters | {index: role for role, index in positions.items()})

    ratings = pd.DataFrame({role: _ids(table, positions[role], role) for role in ("user", "item")})
    if "rating" in positions:
        cells = table.column(positions["rating"])
        ratings["rating"] = values = table.numbers(positions["rating"], "rating")
        table.refuse(cells, ~np.isfinite(values), "the rating {} is not a number")
        too_large = f"the rating {{}} is beyond ±{_LARGEST:g}. Mend it, or rescale all ratings"
        table.refuse(cells, np.abs(values) > _LARGEST, too_large)
    if "time" in positions:
        ratings["time"] = _times(table, positions["time"])

    ratings = ratings if keep_repeats else _without_repeats(ratings, table)
    ratings.attrs["notes"] = [line]
    return ratings


def _without_repeats(ratings: pd.DataFrame, table: Table) -> pd.DataFrame:
    repeated = in_time_order(ratings).duplicated(["user", "item"], keep="last").sort_index()
    if repeated.any():
        warnings.warn(
            f"{table.name}: dropped {repeated.sum():,} ratings that a later one of the same user "
            f"and item replaces, the first on line {table.lines[repeated.argmax()]}",
            stacklevel=3,
        )
    return ratings[~repeated].reset_index(drop=True)


def in_time_order(ratings: pd.DataFrame) -> pd.DataFrame:
    """Sorted by `time`. Without one, and within a tie, rows keep their order."""
    return ratings.sort_values("time", kind="stable") if "time" in ratings else ratings


def _role_of(name: str) -> str | None:
    key = "".join(words(re.sub(_ANNOTATION, "", name)))
    return next((role for role, known in _KNOWN_NAMES.items() if re.fullmatch(known, key)), None)


def _find_columns(
    table: Table, chosen: RatingColumns, need_ratings: bool, filters: Container[int]
) -> dict[str, int]:
    """Each role's position: as chosen, else by its name, else by its place among what is left."""
    found = {role: table.find(column) for role, column in chosen.items() if column is not None}
    if len(set(found.values())) < len(found):
        raise InputError(f"{table.name}: one column cannot have two roles")
    filled = [i for i in range(len(table.names) or table.width) if not table.is_blank(i)]
    if table.names:
        filled = [i for i in filled if re.search(r"[^\W\d]", table.names[i])]
        filled = [i for i in filled if not table.is_row_index(i)]
    found |= _by_name(table, [i for i in filled if i not in found.values()], chosen)
    filled = [i for i in filled if i not in filters]
    spare = [i for i in filled if i not in found.values() and not _role_of(table.heading(i))]
    missing = [role for role in _KNOWN_NAMES if role not in found and role not in chosen]
    placed = _by_place(table, spare if table.names else filled, missing, found)
    found |= placed
    for role in ("user", "item"):
        if role not in found:
            raise _unclear(table, f"cannot tell which column is the {role}")

    spare = [i for i in spare if i not in (found["user"], found["item"])]
    if "rating" not in found:
        unused = "rating" in missing and not set(spare) <= set(found.values())
        cause = "cannot tell which column is the rating" * (need_ratings or unused)
    elif np.isnan(to_flags(table.spread(SAMPLE).column(found["rating"]))).all():
        cause = f"{table.label(found['rating'])} holds no numbers, so it is no rating"
    else:
        doubtful = "rating" in placed and _looks_like_ids(table, found)
        cause = f"column {found['rating'] + 1} looks more like ids or times" * doubtful
    if cause:
        raise _unclear(table, cause, _rating_offers(table, spare, need_ratings))
    return found


def _by_name(table: Table, free: list[int], chosen: RatingColumns) -> dict[str, int]:
    """An amount, such as a number of plays, is the rating only if no column is called one."""
    found = {}
    for role in [role for role in _KNOWN_NAMES if role not in chosen]:
        named = [i for i in free if _role_of(table.heading(i)) == role]
        if len(named) > 1:
            raise _unclear(table, f"{len(named)} columns could hold the {role}")
        if role == "rating" and not named:
            named = [i for i in free if _AMOUNTS.intersection(words(table.heading(i))[-1:])]
        if len(named) == 1:
            found[role] = named[0]
    return found


def _by_place(
    table: Table, columns: list[int], missing: list[str], found: dict[str, int]
) -> dict[str, int]:
    """In MovieLens's order. Where a header's names are understood, a rating must be named too."""
    if not table.names:
        usual = dict(zip(_KNOWN_NAMES, columns[: 3 if "rating" in found else 4], strict=False))
        places = {r: i for r, i in usual.items() if r in missing and i not in found.values()}
        return places if len(columns) <= 4 else {}
    roles = [role for role in missing if role != "time"]
    places = dict(zip(roles, columns, strict=False)) if len(columns) <= len(roles) else {}
    if "rating" in places and (len(roles) == 1 or is_usual(table.names[places["rating"]])):
        del places["rating"]
    return places


def _rating_offers(table: Table, spare: list[int], need_ratings: bool) -> dict[str, str]:
    """The options for each reading of the columns that neither a name nor the user settled."""
    sample = table.spread(SAMPLE)
    timed = [i for i in spare if looks_like_times(sample.column(i))]
    time = f" --time {column_argument(table, timed[0])}" if timed and not table.names else ""
    offers = {
        f"--rating {column_argument(table, i)}{time}": f"{table.label(i)} holds ratings"
        for i in spare
        if table.is_numeric(i) and i not in timed
    }
    return offers if need_ratings else offers | {f"--rating none{time}": "there are no ratings"}


def _refuse_shifted_cells(table: Table, positions: dict[str, int]) -> None:
    """The header's last name may stand for several cells, if all rows have as many of them."""
    last = (len(table.names) or table.width) - 1
    regular = not np.ptp(table.widths) and max(positions.values()) < last
    decimals = "rating" in positions and matches(table.column(positions["rating"] + 1), r"^\d+$")
    if not regular or np.all(decimals):  # a rating of 3,5 would be two cells
        table.refuse_spare_cells(last + 1)


def _looks_like_ids(table: Table, positions: dict[str, int]) -> bool:
    """Whether the supposed ratings are huge, or whole and more varied than another column."""
    sample = table.select(slice(None, None, 1 + len(table) // 2000))
    values = {role: sample.column(at).unique() for role, at in positions.items()}
    ratings = to_numbers(values.pop("rating"))
    varied = len(ratings) > max(_MANY_VALUES, min(map(len, values.values())))
    return bool((varied and (ratings == ratings.round()).all()) or (ratings > 1e8).all())


def _unclear(table: Table, cause: str, offers: dict[str, str] | None = None) -> InputError:
    doubt = (
        f"{cause}.\n{table.preview()}\nGive the columns by name or number: to pulink recommend as "
        "--columns USER,ITEM with --rating and --time (each a column, or none), and elsewhere as "
        "`columns: {user: NAME, item: NAME, rating: NAME}`."
    )
    return question(table.name, doubt, offers) if offers else InputError(f"{table.name}: {doubt}")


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
    listing = any(_role_of(name) or (is_usual(name) and name.isalpha()) for name in names[:3])
    if len(names) < 3 or listing:
        return False
    cells = table.spread(100).block(range(1, len(table.names)))
    text = np.isnan(to_numbers(cells)) & ~is_missing(cells)
    return bool(text.mean() < 0.1) and table.is_key(0)


def _listed(matrix: Table, row_role: str) -> Table:
    """A row for each rating. Where no cell is empty, the zeros stand for the unrated items."""
    names, cells = as_ids(matrix.names[1:]), matrix.block(range(1, len(matrix.names)))
    filled = ~is_missing(cells)
    if filled.all() and (zeros := to_numbers(cells) == 0).any():
        warnings.warn(f"{matrix.name}: took the matrix's zeros for unrated items", stacklevel=3)
        filled = ~zeros
    rows, columns = np.nonzero(filled.reshape(len(matrix), -1))
    if not len(rows):
        raise InputError(f"{matrix.name} has a header but no ratings")
    listed = [matrix.column(0).take(rows), names.take(columns), cells.filter(filled)]
    roles = ("item", "user") if row_role == "item" else ("user", "item")
    return Table.from_columns(matrix.name, listed, (*roles, "rating"), matrix.lines[rows])


def _ids(table: Table, position: int, role: str) -> pd.Series:
    cells = table.column(position)
    encoded = cells.dictionary_encode()
    absent = is_missing(encoded.dictionary)[np.asarray(encoded.indices)]
    table.refuse(cells, absent, f"the {role} is missing: {{}} is no id")
    return without_point(encoded.dictionary).dictionary_encode().take(encoded.indices).to_pandas()


def _times(table: Table, position: int) -> np.ndarray | pd.DatetimeIndex:
    """Numbers as they are, and dates in UTC."""
    cells, ignore = table.column(position), "--time none or `columns: {time: null}`"
    try:
        times = parse_times(cells, f"{table.name}, {table.label(position)}", table.lines)
    except InputError as error:
        raise InputError(f"{error}. To ignore the times, give {ignore}") from None
    table.refuse(
        cells, np.isnan(times.values), f"the time is missing. To ignore all, give {ignore}"
    )
    dates = times.dated and not table.is_numeric(position)
    return pd.to_datetime(times.values, unit="s", utc=True) if dates else times.values
