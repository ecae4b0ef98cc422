"""Which columns of a ratings table hold the user, the item, the rating and the time."""

import re
from collections.abc import Mapping

from pulink.errors import InputError
from pulink.io.tables.table import Column, Table, to_numbers
from pulink.io.tables.vocabulary import words

Columns = Mapping[str, Column | None]

KNOWN_NAMES = {
    "user": r"(u|user|customer|reviewer|rater|member|person|viewer|reader)(id|name)?",
    "item": r"(i|item|movie|film|product|book|song|track|game|business)(id|name)?|isbn|asin",
    "rating": r"(book|movie|user)?ratings?|score|stars?|overall",
    "time": r"(unix|review|rating)*(time(stamp)?|date(time)?)|ts|(rated|created)(at|on)",
}
_MANY_VALUES = 21  # the steps of a scale from 0 to 20


def role_of(name: str) -> str | None:
    key = "".join(words(name))
    return next((role for role, known in KNOWN_NAMES.items() if re.fullmatch(known, key)), None)


def find_columns(table: Table, chosen: Columns, need_ratings: bool) -> dict[str, int]:
    """Each role's position: as chosen, else by its name, else in order among what is left."""
    found = {role: table.find(column) for role, column in chosen.items() if column is not None}
    if len(set(found.values())) < len(found):
        raise InputError(f"{table.name}: one column cannot have two roles")
    filled = [i for i in range(len(table.names) or table.width) if not table.is_blank(i)]
    free = [i for i in filled if table.names and i not in found.values()]
    roles = {i: role_of(table.names[i]) for i in free if re.search(r"[^\W\d]", table.names[i])}
    for role in [role for role in KNOWN_NAMES if role not in chosen]:
        if len(named := [i for i in roles if roles[i] == role]) > 1:
            raise _unclear(table, f"{len(named)} columns could hold the {role}")
        if named:
            found[role] = named[0]

    missing = [role for role in KNOWN_NAMES if role not in found and role not in chosen]
    spare = [i for i in roles if roles[i] is None]
    if not table.names and len(filled) <= 4:  # in MovieLens's order
        usual = dict(zip(KNOWN_NAMES, filled[: 3 if "rating" in found else 4], strict=False))
        found |= {r: usual[r] for r in missing if r in usual and usual[r] not in found.values()}
    elif len(spare) <= len(missing) - ("time" in missing):
        found |= dict(zip(missing, spare, strict=False))
    undecided = "rating" in missing and not set(spare) <= set(found.values())
    for role in ("user", "item", "rating")[: 3 if need_ratings or undecided else 2]:
        if role not in found:
            raise _unclear(table, f"cannot tell which column is the {role}")
    if "rating" in missing and "rating" in found and _looks_like_ids(table, found):
        raise _unclear(table, f"column {found['rating'] + 1} looks more like ids or times")
    return found


def _looks_like_ids(table: Table, positions: dict[str, int]) -> bool:
    """Whether the supposed ratings are huge, or whole and more varied than another column."""
    sample = table.select(slice(None, None, 1 + len(table) // 2000))
    values = {role: sample.column(at).unique() for role, at in positions.items()}
    ratings = to_numbers(values.pop("rating"))
    varied = len(ratings) > max(_MANY_VALUES, min(map(len, values.values())))
    return bool((varied and (ratings == ratings.round()).all()) or (ratings > 1e8).all())


def _unclear(table: Table, cause: str) -> InputError:
    return InputError(
        f"{table.name}: {cause}.\n{table.preview()}\nGive the columns by name or number: to pulink "
        "recommend as --columns USER,ITEM with --rating and --time (each a column, or none), and "
        "elsewhere as `columns: {user: NAME, item: NAME, rating: NAME}`"
    )
