"""Which columns of a list of ratings hold the user, the item, the rating and the time."""

import re
from collections.abc import Container, Mapping

import numpy as np

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.io.cells import to_numbers
from pulink.io.flags import to_flags
from pulink.io.tables.questions import preview, question
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.times import looks_like_times
from pulink.io.tables.vocabulary import is_usual, words

_KNOWN_NAMES = {
    "user": r"(u|user|customer|client|visitor|reviewer|rater|member|person|viewer|reader)"
    r"(id|name)?",
    "item": r"(i|item|movie|film|product|book|song|track|game|business)(id|name)?|isbn|asin|sku",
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


def role_of(name: str) -> str | None:
    key = "".join(words(re.sub(_ANNOTATION, "", name)))
    return next((role for role, known in _KNOWN_NAMES.items() if re.fullmatch(known, key)), None)


def find_columns(
    table: Table, chosen: Mapping[str, Column | None], need_ratings: bool, taken: Container[int]
) -> dict[str, int]:
    """Each role's position: as chosen, else by its name, else by its place unless `taken`."""
    found = {role: table.find(column) for role, column in chosen.items() if column is not None}
    if len(set(found.values())) < len(found):
        raise InputError(f"{table.name}: one column cannot have two roles")
    columns = [i for i in range(len(table.names) or table.width) if _may_have_role(table, i)]
    found |= _by_name(table, [i for i in columns if i not in found.values()], chosen)
    columns = [i for i in columns if i not in taken]
    spare = [i for i in columns if i not in found.values() and not role_of(table.heading(i))]
    missing = [role for role in _KNOWN_NAMES if role not in found and role not in chosen]
    found |= _by_place(table, spare if table.names else columns, missing, found)
    for role in ("user", "item"):
        if role not in found:
            raise _unclear(table, f"cannot tell which column is the {role}")

    rating = found.get("rating")
    if rating is None:
        if not need_ratings and ("rating" in chosen or set(spare) <= set(found.values())):
            return found
        cause = "cannot tell which column is the rating"
    elif np.isnan(to_flags(table.spread(SAMPLE).column(rating))).all():
        cause = f"{table.label(rating)} holds no numbers, so it is no rating"
    elif "rating" in missing and _looks_like_ids(table, found):
        cause = f"column {rating + 1} looks more like ids or times"
    else:
        return found
    spare = [i for i in spare if i not in (found["user"], found["item"])]
    raise _unclear(table, cause, _rating_offers(table, spare, need_ratings))


def _may_have_role(table: Table, index: int) -> bool:
    named = not table.names or bool(re.search(r"[^\W\d]", table.names[index]))
    return named and not (table.is_blank(index) or table.is_row_index(index))


def _by_name(table: Table, free: list[int], chosen: Mapping[str, Column | None]) -> dict[str, int]:
    """An amount, such as a number of plays, is the rating only if no column is called one."""
    found = {}
    for role in [role for role in _KNOWN_NAMES if role not in chosen]:
        named = [i for i in free if role_of(table.heading(i)) == role]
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
    if "rating" in places and (
        "user" in found or any(map(is_usual, words(table.names[places["rating"]])))
    ):
        del places["rating"]
    return places


def _rating_offers(table: Table, spare: list[int], need_ratings: bool) -> dict[str, str]:
    """The options for each reading of the columns that neither a name nor the user settled."""
    sample = table.spread(SAMPLE)
    timed = [i for i in spare if looks_like_times(sample.column(i))]
    named = any(role_of(name) == "time" for name in table.names)
    time = f" --time {table.argument(timed[0])}" if timed and not named else ""
    offers = {
        f"--rating {table.argument(i)}{time}": f"{table.label(i)} holds ratings"
        for i in spare
        if table.is_numeric(i) and i not in timed
    }
    return offers if need_ratings else offers | {f"--rating none{time}": "there are no ratings"}


def _looks_like_ids(table: Table, positions: dict[str, int]) -> bool:
    """Whether the supposed ratings are huge, or whole and more varied than another column."""
    sample = table.select(slice(None, None, 1 + len(table) // 2000))
    values = {role: sample.column(at).unique() for role, at in positions.items()}
    ratings = to_numbers(values.pop("rating"))
    varied = len(ratings) > max(_MANY_VALUES, min(map(len, values.values())))
    return bool((varied and (ratings == ratings.round()).all()) or (ratings > 1e8).all())


def _unclear(table: Table, cause: str, offers: dict[str, str] | None = None) -> InputError:
    doubt = (
        f"{cause}.\n{preview(table)}\nGive the columns by name or number: to pulink recommend as "
        "--columns USER,ITEM with --rating and --time (each a column, or none), and elsewhere as "
        "`columns: {user: NAME, item: NAME, rating: NAME}`."
    )
    return question(table.name, doubt, offers) if offers else InputError(f"{table.name}: {doubt}")
