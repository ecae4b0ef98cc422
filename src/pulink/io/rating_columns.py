"""Which columns of a ratings file hold the user, the item, the rating and the time."""

import re
from collections.abc import Mapping

from pulink.io.separators import is_number
from pulink.io.table import Table, to_numbers

Columns = Mapping[str, str | int | None]

KNOWN_NAMES = {
    "user": r"(u|user|customer|reviewer|rater|member|person|viewer|reader)(id|name)?",
    "item": r"(i|item|movie|film|product|book|song|track|game|business)(id|name)?|isbn|asin",
    "rating": r"(book|movie|user)?ratings?|score|stars?|overall",
    "time": r"(unix|review|rating)*(time(stamp)?|date(time)?)|ts|(rated|created)(at|on)",
}
NEEDED = ["user", "item", "rating"]
HOW = "Say which with `columns: {user: NAME, item: NAME, rating: NAME}`, by name or by number"
_MANY_ROWS = 101  # more than the top of a usual scale
_MANY_VALUES = 21  # the steps of a scale from 0 to 20


def find_columns(table: Table, chosen: Columns) -> tuple[dict[str, int], bool]:
    """The position of each role, and whether the first row is a header."""
    first = table.row(0)
    keys = [re.sub(r"[\W_]", "", cell.casefold()) for cell in first]
    named = {
        role: [at for at, key in enumerate(keys) if re.fullmatch(pattern, key)]
        for role, pattern in KNOWN_NAMES.items()
    }
    positions = {
        role: _position(table, first, column)
        for role, column in chosen.items()
        if column is not None
    }
    has_header = not any(map(is_number, first)) and bool(positions or any(named.values()))
    has_header |= any(isinstance(column, str) for column in chosen.values())

    if has_header:
        for role, found in named.items():
            found = [at for at in found if at not in positions.values()]
            if role not in chosen and len(found) > 1:
                raise table.fault(0, f"{len(found)} columns could hold the {role}. {HOW}")
            if role not in chosen and found:
                positions[role] = found[0]
        missing = [role for role in NEEDED if role not in positions]
        spare = [at for at, key in enumerate(keys) if key and at not in positions.values()]
        if len(spare) == len(missing) and (missing == ["rating"] or "rating" not in missing):
            positions |= dict(zip(missing, spare, strict=True))
    elif not positions and any(map(is_number, first)):
        filled = [at for at in range(table.width) if not table.is_blank(at)]
        if len(filled) <= len(KNOWN_NAMES):
            in_order = zip(KNOWN_NAMES, filled, strict=False)
            positions = {role: at for role, at in in_order if role not in chosen}
    has_header = has_header or _is_numeric_header(table)

    if missing := [role for role in NEEDED if role not in positions]:
        raise table.fault(0, f"cannot tell which of {first[:12]} is the {missing[0]}. {HOW}")
    if len(set(positions.values())) < len(positions):
        raise table.fault(0, "`columns` gives one column two roles")
    if "rating" not in chosen and not named["rating"] and _looks_like_ids(table, positions):
        raise table.fault(
            0, f"column {positions['rating'] + 1} looks more like ids or times than ratings. {HOW}"
        )
    return positions, has_header


def _is_numeric_header(table: Table) -> bool:
    """Whether the first row is pandas' 0, 1, 2, or Matrix Market's count of the ratings below."""
    first = table.row(0)
    if len(table) <= _MANY_ROWS:
        return False
    if first == [str(at) for at in range(len(first))]:
        return table.column(0).index("0", 1).as_py() < 0
    return len(first) == 3 and first[2] == str(len(table) - 1)


def _looks_like_ids(table: Table, positions: dict[str, int]) -> bool:
    """Whether the supposed ratings are whole numbers, and more varied than another column."""
    sample = table.select(slice(1, None, 1 + len(table) // 2000))
    values = {role: sample.column(at).unique() for role, at in positions.items()}
    ratings = to_numbers(values.pop("rating"))
    varied = len(ratings) > max(_MANY_VALUES, min(map(len, values.values())))
    return varied and bool((ratings == ratings.round()).all())


def _position(table: Table, first: list[str], column: str | int) -> int:
    if isinstance(column, str):
        names = [cell.casefold() for cell in first]
        if names.count(column.casefold()) == 1:
            return names.index(column.casefold())
    elif 1 <= column <= len(first):
        return column - 1
    raise table.fault(0, f"`columns` asks for {column!r}, which is not one column of {first[:12]}")
