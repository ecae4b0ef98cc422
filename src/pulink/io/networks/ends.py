"""Choosing the two columns of an edge list that hold a link's ends."""

from itertools import combinations

from pulink.io.networks.listing import Options
from pulink.io.networks.offers import ask_for_columns
from pulink.io.tables.overlap import MANY, are_aliases, common, is_category, is_time
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import DESCRIPTIONS, are_pair, words

_FRACTION_OR_DATE = r"^-?\d*[.,]\d*[1-9]\d*([eE].*)?$|^\d{4}-\d\d-\d\d|^\d\d?[-/.]\d\d?[-/.]\d{4}\b"


def choose_ends(table: Table, options: Options) -> tuple[int, int]:
    """Two columns with a known pair of names, or else the first two if nothing rivals them."""
    given = [table.find(c) for c in (options.weight_column, options.time) if c is not None]
    columns = [i for i in range(min(table.width, 40)) if i not in given and _may_hold_ids(table, i)]
    if len(columns) < 2 and (table.width <= 2 or _are_named(table, 0, 1) or common(table, 0, 1)):
        columns = [0, 1]  # ids may look like fractions, as 250.1 does
    if len(columns) > 2 and _holds_row_ids(table, *columns[:3]):
        del columns[0]
    named = [[i, j] for i, j in combinations(columns, 2) if _are_named(table, i, j)]
    for i, j in named:
        plain = _are_named(table, i, j, by_word=True) and not is_time(table, i)
        if [i, j] == columns[:2] or (plain and common(table, i, j)):
            turned = are_pair(table.names[j], table.names[i], by_word=True)
            return (j, i) if turned and not options.bipartite else (i, j)
    if named or len(columns) < 2 or not _first_two_will_do(table, columns, options.bipartite):
        raise ask_for_columns(table, columns)
    return columns[0], columns[1]


def _are_named(table: Table, i: int, j: int, by_word: bool = False) -> bool:
    names = table.names
    return j < len(names) and are_pair(names[i], names[j], by_word=by_word, either=True)


def _may_hold_ids(table: Table, i: int) -> bool:
    name = words(table.label(i))
    described = DESCRIPTIONS.intersection(name) and (len(name) == 1 or table.is_numeric(i))
    constant = i > 1 and len(table) >= MANY and len(table.distinct(i)) == 1
    if described or constant or table.is_row_index(i):
        return False
    return table.mostly(i, r"[\pL\pN]") and not table.mostly(i, _FRACTION_OR_DATE)


def _holds_row_ids(table: Table, first: int, i: int, j: int) -> bool:
    named = _are_named(table, i, j) and table.label(i).lower() != "x"  # x and y may place a node
    if first == 0 and table.counts_rows(0) and not table.is_numeric(i) and common(table, i, j):
        return True
    return named and table.is_key(first) and not _are_named(table, first, i)


def _first_two_will_do(table: Table, columns: list[int], bipartite: bool | None) -> bool:
    """They will if they share ids, or if any other columns can only describe the links."""
    i, j, *others = columns
    few = min(len(table.distinct(i)), len(table.distinct(j)))
    repeated = len(table) > (min(few, 2 * MANY) if table.width > 2 else 2 * MANY)
    if repeated and few > 2 and are_aliases(table, i, j):
        return False
    if others and len(table) >= MANY and table.is_key(i):  # row ids, or each child in a tree
        return common(table, i, j) > common(table, j, others[0]) and table.label(i).lower() != "id"
    if not others or common(table, i, j):
        return True
    rivals = not bipartite and any(common(table, *pair) for pair in combinations(columns, 2))
    relation = few < min(MANY, len(table) / 3, len(table.distinct(others[0])))  # such as `treats`
    numbers = [k for k in others if table.is_numeric(k) and "id" not in words(table.label(k))]
    describing = all(k in numbers or is_category(table, k) for k in others)
    return describing and not (rivals or relation or is_time(table, i) or is_time(table, j))
