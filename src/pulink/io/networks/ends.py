"""Choosing the two columns of an edge list that hold a link's ends."""

from functools import cache
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.columns import find_column, label
from pulink.io.networks.header import counts_rows
from pulink.io.networks.listing import Options
from pulink.io.networks.vocabulary import (
    ATTRIBUTES,
    INDEXES,
    WEIGHTS,
    are_different_kinds,
    are_ends,
    are_twins,
    meaning,
)
from pulink.io.table import SAMPLE, Table, to_numbers

Ends = tuple[int, int]
_MAX_SEARCHED = 100  # columns searched for a pair of names
_MAX_COMPARED = 12  # columns searched for a pair with common ids
_MANY = 10  # rows or ids from which a pattern is no chance
_COMMON = 0.3  # the share of their ids that the two ends of most networks have in common


def overlap(table: Table, first: int, second: int) -> bool:
    """Whether two columns draw on the same ids, as the two ends of most networks' links do."""
    found = pc.is_in(table.column(second), value_set=table.column(first).unique())
    return bool(np.asarray(found).mean() >= 0.25)


def choose_ends(table: Table, names: list[str], options: Options) -> Ends:
    if options.columns:
        first, second = (find_column(table, names, column) for column in options.columns)
        if first == second:
            raise InputError("the two ends of a link need two different columns")
        return first, second
    if table.width <= 2:
        return 0, 1
    if named := _named_ends(table, names):
        return named
    usable = [i for i in range(min(table.width, _MAX_SEARCHED)) if not _is_aside(table, names, i)]
    if len(usable) > 1 and usable[:2] != [0, 1]:
        ends = usable[0], usable[1]
    else:
        ends = (0, 1) if options.bipartite else _ends_by_content(table, bool(names))
    for index in ends:
        if _holds_fractions(table, index):
            raise _unlikely(table, f"{label(names, index)} holds fractions, which are unlikely ids")
    return ends


def check_choice(table: Table, names: list[str], ends: Ends, bipartite: bool) -> None:
    """Refuse the ends that `choose_ends` picked if they would make an unlikely network."""
    if table.width <= 2 or len(table) < _MANY:
        return
    labels = [label(names, end) for end in ends]
    named = names and any(test(*labels) for test in (are_ends, are_twins, are_different_kinds))
    if not named and ends != (0, 1):
        for end, name in zip(ends, labels, strict=True):
            if _distinct(table, end) == 1:
                raise _unlikely(table, f"{name} is the same in every row")
    # A `source` with a handful of values may be a database, not a node.
    if bipartite or (named and all(_is_varied(table, end) for end in ends)):
        return
    if rival := _rival(table, names, ends):
        first, second = (label(names, index) for index in rival)
        cause = f"{first} and {second} have more ids in common than {labels[0]} and {labels[1]}"
        raise _unclear(table, cause, f"{rival[0] + 1},{rival[1] + 1}", ends)


def _rival(table: Table, names: list[str], ends: Ends) -> Ends | None:
    """Two columns with many ids in common where `ends` have few, as in `time i j`."""
    ids = cache(lambda index: table.column(index).unique())

    def common(first: int, second: int) -> float:
        count = pc.is_in(ids(first), value_set=ids(second)).true_count
        return count / max(len(ids(first)), len(ids(second))) if count >= _MANY else 0.0

    if (own := common(*ends)) >= _COMMON:
        return None
    described = {i for i, name in enumerate(names) if meaning(name) in ATTRIBUTES | WEIGHTS}
    searched = range(min(table.width, _MAX_COMPARED))
    columns = [i for i in searched if i not in described and not _holds_fractions(table, i)]
    pairs = combinations(columns, 2)
    return next((pair for pair in pairs if common(*pair) >= max(_COMMON, 2 * own)), None)


def _named_ends(table: Table, names: list[str]) -> Ends | None:
    """A pair such as Source and Target anywhere, or gene1 and gene2 if the first two won't do."""
    for i, j in combinations(range(min(len(names), _MAX_SEARCHED)), 2):
        if are_ends(names[i], names[j]) and (j == i + 1 or overlap(table, i, j)):
            return i, j
        if are_ends(names[j], names[i]) and overlap(table, i, j):
            return j, i
        if are_twins(names[i], names[j]):
            if (i, j) == (0, 1):
                return i, j
            if not _is_numeric(table.column(i)) and overlap(table, i, j) > overlap(table, 0, 1):
                return i, j
    return None


def _is_aside(table: Table, names: list[str], index: int) -> bool:
    """Whether a column is a blank spacer, or its name shows it to describe or number the links."""
    if index > 3:
        return False
    if not any(names[index : index + 1]) and table.is_blank(index):
        return True
    if index >= len(names):
        return False
    if meaning(names[index]) in ATTRIBUTES:
        return True
    if index or meaning(names[0]) not in INDEXES:
        return False
    numbering = _distinct(table, 0) == len(table)
    return not names[0] or (numbering and overlap(table, 1, 2) >= overlap(table, 0, 1))


def _ends_by_content(table: Table, has_names: bool) -> Ends:
    """The first two columns, unless the third looks more like an end than one of them."""
    words, many = not _is_numeric(table.column(2)), len(table) >= _MANY
    if counts_rows(table.column(0)) and len(table) > 2 and overlap(table, 1, 2):
        if words and not _is_numeric(table.column(1)):
            return 1, 2
        if not has_names and many and 3 * _distinct(table, 2) > _distinct(table, 1):
            raise _unclear(table, "column 1 may number the rows", "2,3")
    if overlap(table, 0, 1):
        return 0, 1
    if many and _distinct(table, 0) == 1 and _distinct(table, 2) >= _MANY and overlap(table, 1, 2):
        raise _unclear(table, "column 1 is the same in every row", "2,3")
    if _is_numeric(table.column(1)):
        return 0, 1
    if words and overlap(table, 1, 2):
        raise _unclear(table, "columns 2 and 3 share ids, but 1 and 2 do not", "2,3")
    if _distinct(table, 1) < _distinct(table, 2) and overlap(table, 0, 2):
        if _distinct(table, 1) == 1:  # as in `a -> b`
            return 0, 2
        raise _unclear(table, "columns 1 and 3 share ids, but 1 and 2 do not", "1,3")
    if many and words and _distinct(table, 1) == 1 < _distinct(table, 2):
        raise _unclear(table, "column 2 is the same in every row", "1,3")
    return 0, 1


def _unlikely(table: Table, cause: str) -> InputError:
    return InputError(f"{table.name}: {cause}. Name the two ends of a link with --columns")


def _unclear(table: Table, cause: str, likely: str, usual: Ends = (0, 1)) -> InputError:
    return InputError(
        f"{table.name}: {cause}. Say which hold a link's ends: --columns {likely} or "
        f"--columns {usual[0] + 1},{usual[1] + 1}"
    )


def _is_varied(table: Table, index: int) -> bool:
    return _distinct(table.select(slice(None, None, 1 + len(table) // SAMPLE)), index) >= _MANY


def _holds_fractions(table: Table, index: int) -> bool:
    values = to_numbers(table.select(slice(SAMPLE)).column(index))
    return bool((np.modf(values)[0] > 0).mean() > 0.5)


def _distinct(table: Table, index: int) -> int:
    return len(table.column(index).unique())


def _is_numeric(column: pa.Array) -> bool:
    return bool(np.isfinite(to_numbers(column[:SAMPLE])).mean() > 0.5)
