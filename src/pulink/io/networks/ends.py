"""Choosing the two columns of an edge list that hold a link's ends."""

from collections import defaultdict
from itertools import combinations

from pulink.io.networks.listing import Options
from pulink.io.networks.offers import ask_for_columns
from pulink.io.networks.overlap import MANY, are_aliases, common
from pulink.io.table import Table
from pulink.io.times import looks_like_times
from pulink.io.vocabulary import DESCRIPTIONS, are_pair, is_usual, words

_FRACTION_OR_DATE = r"^-?\d*[.,]\d*[1-9]\d*([eE].*)?$|^\d{4}-\d\d-\d\d"


def choose_ends(table: Table, options: Options) -> tuple[int, int]:
    """Two columns with a known pair of names, or else the first two if nothing rivals them."""
    given = [table.find(c) for c in (options.weight_column, options.time) if c is not None]
    columns = [i for i in range(min(table.width, 40)) if i not in given and _may_hold_ids(table, i)]
    columns = columns if table.width > 2 else [0, 1]
    names = defaultdict(str, enumerate(table.names))
    pairs = combinations(columns, 2)
    named = [(i, j) for i, j in pairs if are_pair(names[i], names[j], either=True)]
    for i, j in sorted(named, key=lambda pair: names[pair[0]].lower() == "x"):  # maybe coordinates
        before = [k for k in columns if k < j and k != i]
        row_ids = len(before) == 1 and names[i].lower() != "x" and table.is_key(before[0])
        by_word = are_pair(names[i], names[j], by_word=True, either=True)
        if not before or row_ids or (by_word and common(table, i, j)):
            turned = are_pair(names[j], names[i], by_word=True) and not options.bipartite
            return (j, i) if turned else (i, j)
    if named or len(columns) < 2 or not _first_two_will_do(table, columns, options.bipartite):
        raise ask_for_columns(table, columns)
    return columns[0], columns[1]


def _may_hold_ids(table: Table, i: int) -> bool:
    name, unnamed = words(table.label(i)), table.names[:1] in (("",), ("index",), ("Unnamed: 0",))
    numbering = not i and table.counts_rows(0) and not table.is_numeric(1) and common(table, 1, 2)
    described = DESCRIPTIONS.intersection(name) and (len(name) == 1 or table.is_numeric(i))
    flags = table.names and set(table.spread(200).distinct(i).to_pylist()) == {"0", "1"}
    aside = (
        (unnamed and not i) or numbering or described or (flags and not is_usual(table.label(i)))
    )
    return not aside and table.mostly(i, r"[\pL\pN]") and not table.mostly(i, _FRACTION_OR_DATE)


def _first_two_will_do(table: Table, columns: list[int], bipartite: bool | None) -> bool:
    """They will if they share ids, or if any other columns can only be weights or times."""
    (i, j, *others), rows = columns, len(table)
    few = min(len(table.distinct(i)), len(table.distinct(j)))
    repeated = rows > (min(few, 2 * MANY) if table.width > 2 else 2 * MANY)
    if (repeated and few > 2 and are_aliases(table, i, j)) or (few == 1 and j > 1 and rows >= MANY):
        return False
    if not others or (own := common(table, i, j)):
        return not (others and table.counts_rows(i) and common(table, j, others[0]) > own)
    measures = all(table.is_numeric(k) and "id" not in words(table.label(k)) for k in others)
    relation = few < min(MANY, rows / 3) and few < len(table.distinct(others[0]))
    rival = not bipartite and any(common(table, *pair) for pair in combinations(columns, 2))
    timed = any(looks_like_times(table.column(k)) for k in (i, j))
    return measures and not (relation or rival or timed)
