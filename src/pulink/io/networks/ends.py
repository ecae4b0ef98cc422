"""Which columns of an edge list hold a link's ends: by their names, by their place, or asked."""

import re
from itertools import combinations, starmap

import numpy as np
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.cells import ambiguous_numbers, to_numbers
from pulink.io.networks.lists import list_mark, split_flags
from pulink.io.networks.numberings import are_two_numberings
from pulink.io.tables.questions import preview, question
from pulink.io.tables.table import LIST, MANY, SAMPLE, Table
from pulink.io.tables.times import looks_like_times
from pulink.io.tables.vocabulary import DESCRIPTIONS, are_pair, is_usual, words

_DATE = r"^\d{4}-\d\d-\d\d|^\d\d?[-/.]\d\d?[-/.]\d{4}\b"


def choose_ends(table: Table, options: LinkOptions) -> tuple[int, int]:
    """Two columns with a known pair of names, or else the first two if nothing rivals them."""
    given = {table.find(c) for c in options.other_columns.values()}
    given |= {table.find(column) for column in options.conditions} - {0, 1}
    columns = [i for i in range(min(table.width, 40)) if i not in given and _may_hold_ids(table, i)]
    if len(columns) < 2 and (table.width <= 2 or _are_named(table, 0, 1) or table.shared(0, 1)):
        columns = [0, 1]  # ids may look like fractions, as 250.1 does
    if len(columns) > 2 and _holds_row_ids(table, *columns[:3]):
        del columns[0]
    named = [[i, j] for i, j in combinations(columns, 2) if _are_named(table, i, j)]
    for i, j in named:
        plain = _are_named(table, i, j, by_word=True) and not _is_time(table, i)
        if [i, j] == columns[:2] or (plain and table.shared(i, j)):
            turned = are_pair(table.names[j], table.names[i], by_word=True)
            return (j, i) if turned and not options.bipartite else (i, j)
    if named or len(columns) < 2 or _are_doubtful(table, columns, options.bipartite):
        raise _ask(table, columns)
    return columns[0], columns[1]


def _are_named(table: Table, i: int, j: int, by_word: bool = False) -> bool:
    return are_pair(table.heading(i), table.heading(j), by_word=by_word, either=True)


def _may_hold_ids(table: Table, i: int) -> bool:
    name = words(table.label(i))
    described = DESCRIPTIONS.intersection(name) and (len(name) == 1 or table.is_numeric(i))
    cells = table.spread(SAMPLE).column(i)
    if LIST in cells.to_pylist():
        return i < 2
    constant = i > 1 and len(table) >= MANY and len(table.distinct(i)) == 1
    values = to_numbers(cells)
    fractions = ((values % 1 > 0) & ~ambiguous_numbers(cells, values)).mean() > 0.5
    if described or constant or fractions or table.is_row_index(i):
        return False
    return table.mostly(i, r"[\pL\pN]") and not table.mostly(i, _DATE)


def _holds_row_ids(table: Table, first: int, i: int, j: int) -> bool:
    named = _are_named(table, i, j) and table.label(i).lower() != "x"  # x and y may place a node
    if first == 0 and table.counts_rows(0) and not table.is_numeric(i) and table.shared(i, j):
        return True
    return named and table.is_key(first) and not _are_named(table, first, i)


def _are_doubtful(table: Table, columns: list[int], bipartite: bool | None) -> bool:
    """Whether the first two of these columns may not be the ends."""
    i, j, *others = columns
    few = min(len(table.distinct(i)), len(table.distinct(j)))
    repeated = len(table) > (min(few, 2 * MANY) if table.width > 2 else 2 * MANY)
    if repeated and few > 2 and _are_aliases(table, i, j):
        return True
    if not others:
        return False
    if len(table) >= MANY and table.is_key(i):  # row ids, or each child in a tree
        as_likely = table.shared(i, j) <= table.shared(j, others[0])
        return as_likely or table.label(i).lower() == "id"
    numeric = table.is_numeric(i), table.is_numeric(j)
    apart = all(numeric) and are_two_numberings(table.encoded(i), table.encoded(j))
    if table.shared(i, j) and not apart:
        return False
    elsewhere = not bipartite and any(starmap(table.shared, list(combinations(columns, 2))[1:]))
    if elsewhere or _is_time(table, i) or _is_time(table, j):
        return True

    def rivals(k: int) -> bool:
        """Whether column k could be an end, with one of the first two as a weight or a kind."""
        size = len(table.distinct(k))
        if few < min(MANY, len(table) / 3, size) and k == others[0]:  # such as `treats`
            return True
        if _is_category(table, k) or _is_time(table, k) or table.counts_rows(k):
            return False
        if not table.is_numeric(k) or "id" in words(table.heading(k)):
            return True
        if not any(numeric) or (is_usual(table.heading(i)) and is_usual(table.heading(j))):
            return False
        return not all(numeric) or size > few or (apart and not bipartite)

    return any(map(rivals, others))


def _ask(table: Table, columns: list[int]) -> InputError:
    """Show the first rows, and offer the likeliest readings, but never an id with its own name."""
    pairs = _likeliest_pairs(table, columns)
    readings = {}
    for i, j in pairs:
        cells = table.select(slice(1)).block([i, j]).to_pylist()
        meaning = f"the first row links {cells[0][:30]!r} to {cells[1][:30]!r}"
        named = f"the ends are {table.label(i)} and {table.label(j)}" if table.names else meaning
        readings[f"--columns {table.number(i)},{table.number(j)}"] = named
    if not pairs or any(_is_unlikely(table, i) for i in pairs[0]):
        for k in columns:
            if (mark := list_mark(table, k)) and table.mostly(k, re.escape(mark)):
                flags = f"--columns {table.number(k)} {split_flags(table, mark)}"
                readings[flags] = f"the ids in each cell of {table.label(k)} link to each other"
    doubt = f"cannot tell which columns hold a link's ends.\n{preview(table)}"
    if readings:
        return question(table.name, doubt, readings)
    advice = (
        "Pass --columns with the two that do, and --split if their cells list several ids; or "
        "give a table that lists one link a row"
    )
    return InputError(f"{table.name}: {doubt}\n{advice}")


def _likeliest_pairs(table: Table, columns: list[int]) -> list[tuple[int, int]]:
    """The best pair; then the first column with the second or third, if those may be too."""
    sizes = {i: len(table.distinct(i)) for i in columns}
    varied = [i for i in columns if sizes[i] > 1 and not DESCRIPTIONS & {*words(table.label(i))}]
    if all(_is_nearly_key(table, i) for i in varied[:2]):  # a table of nodes
        return []
    unlikely = {i for i in varied if _is_unlikely(table, i)}
    aliases = {pair for pair in combinations(varied, 2) if _are_aliases(table, *pair)}
    aliased = {i for pair in aliases for i in pair}  # things with both an id and a name

    def rank(i: int, j: int) -> tuple[float, ...]:
        numbers = _are_numbers(table, {i, j})
        apart = numbers and are_two_numberings(table.encoded(i), table.encoded(j))
        return (
            -len({i, j} & unlikely),
            {i, j} <= aliased,
            table.shared(i, j) > 0 and not apart,
            _are_named(table, i, j),
            -sum(map(table.is_numeric, (i, j))) if not table.names else 0,
            min(sizes[i], sizes[j]) if _are_numbers(table, set(varied[1:])) else 0,
        )

    # In a tie the leftmost pair wins, since the evidence for a link usually follows its ends.
    ranks = {pair: rank(*pair) for pair in combinations(varied, 2) if pair not in aliases}
    if not (ranked := sorted(ranks, key=ranks.__getitem__, reverse=True)):
        return []
    best = next((pair for pair in ranked if not _describes(table, *pair)), ranked[0])
    usual = [pair for pair in ranked if pair in (tuple(columns[:2]), tuple(columns[:3:2]))]
    return list(dict.fromkeys([best, *(pair for pair in usual if _is_open(table, pair, best))]))


def _is_open(table: Table, pair: tuple[int, int], best: tuple[int, int]) -> bool:
    """Whether neither names nor values rule out `pair` in favour of `best`."""
    named = all(is_usual(name) or "id" in words(name) for name in map(table.heading, best))
    if named or any(_is_nearly_key(table, i) or _is_time(table, i) for i in pair):
        return False
    if _describes(table, *pair):
        return False
    gained, lost = {*pair} - {*best}, {*best} - {*pair}
    if _are_numbers(table, gained):  # a number may be an id or a weight
        return _are_numbers(table, lost)
    return not (table.shared(*best) or any(_is_category(table, i) for i in gained))


def _is_unlikely(table: Table, i: int) -> bool:
    return _is_nearly_key(table, i) or _is_time(table, i) or _is_category(table, i)


def _is_nearly_key(table: Table, i: int) -> bool:
    return len(table.distinct(i)) > max(0.9 * len(table), 2 * MANY)


def _are_aliases(table: Table, i: int, j: int) -> bool:
    """Whether two columns mostly agree, or settle each other as an id and its own name do."""
    few, many = sorted(len(table.distinct(index)) for index in (i, j))
    if few < 0.8 * many or table.shared(i, j) or list_mark(table, j):
        rows = table.spread(SAMPLE)
        return 2 * pc.equal(rows.column(i), rows.column(j)).true_count > len(rows)
    return _count_pairs(table, i, j) < 1.1 * many


def _describes(table: Table, i: int, j: int) -> bool:
    """Whether one column follows from the other wherever that recurs, as a genus from a species."""
    many = max(len(table.distinct(index)) for index in (i, j))
    return _count_pairs(table, i, j) < 1.1 * many < len(table) / 2


def _count_pairs(table: Table, i: int, j: int) -> int:
    first, second = (np.asarray(table.encoded(index).indices, np.int64) for index in (i, j))
    return 1 + int(np.count_nonzero(np.diff(np.sort(first * len(table) + second))))


def _are_numbers(table: Table, columns: set[int]) -> bool:
    return all(map(table.is_numeric, columns))


def _is_category(table: Table, i: int) -> bool:
    """Whether a column has a few words, or the steps of a scale such as 0 to 10."""
    values = table.distinct(i)
    return len(values) < min(MANY + 2, len(table) / 3) and not (to_numbers(values) > 100).any()


def _is_time(table: Table, i: int) -> bool:
    cells = table.spread(SAMPLE).column(i)
    numbers = to_numbers(cells)
    return ((numbers >= 1900) & (numbers <= 2035)).mean() > 0.9 or looks_like_times(cells)
