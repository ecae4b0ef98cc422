"""Telling a table's header from its first row of data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import pyarrow as pa

from pulink.config.reading import Column
from pulink.io.cells import MISSING, is_value
from pulink.io.tables.separators import SPACE, split_line
from pulink.io.tables.table import MANY, Table
from pulink.io.tables.vocabulary import are_pair, is_usual, series


def split_header(
    table: Table,
    header: bool | None = None,
    *,
    asked: Iterable[Column | None] = (),
    ids: pa.Array | None = None,
    id_columns: Sequence[int] = (0, 1),
) -> Table:
    """The rows of data, with the header, if there is one, as their `names`.

    A row with a column name that the user `asked` for is the header. A row is data if its
    `id_columns` hold one of the known `ids` or, without those, an id of a row further down.
    """
    if table.names or header is False:
        return table
    wanted = {name.lower() for name in asked if isinstance(name, str) and not name.isdecimal()}
    ranks = {}  # of the leading rows that read as names: a title may do so too
    for index, row in enumerate(map(table.row, range(min(len(table), 6)))):
        named = len(wanted.intersection(map(str.lower, row)))
        below = table.select(slice(index + 1, None))
        if verdict := named or _are_names(row, below, ids, id_columns):
            ranks[index] = (named, sum(map(is_usual, row)), sum(map(bool, row)))
        elif ranks or verdict is False:
            break
    above = _names_above(table)
    if (above and (not ranks or any(map(is_value, table.row(0))))) or not (ranks or header):
        return replace(table, names=above)
    table = table.below_title(max(ranks, key=ranks.__getitem__, default=0))
    data = table.without(names := table.row(0))  # joined files repeat their header
    return replace(data, names=_with_corner(names, data))


def _are_names(
    row: list[str], below: Table, ids: pa.Array | None, at: Sequence[int]
) -> bool | None:
    """Whether a row names the columns below it. None is for words that may be names or ids."""
    own = [cell for i in at for cell in row[i : i + 1] if cell]
    plain = all(is_usual(cell) and cell.isalpha() for cell in own)
    sample = below.spread(50).without(row).columns(50)
    if not (columns := [[cell for cell in cells if cell not in MISSING] for cells in sample]):
        return plain
    tops = [(top, under) for top, under in zip(row, columns, strict=False) if top not in MISSING]
    over_values = [c for c, u in tops if not is_value(c) and sum(map(is_value, u)) > 0.9 * len(u)]
    ids_below = [cell for i in at for cells in columns[i : i + 1] for cell in cells]

    def signs() -> Iterator[tuple[object, bool]]:
        """Each sign with what it shows. The first that applies decides."""
        yield any(map(is_usual, over_values)), True
        yield not row[0] and all(row[1:]) and below.mostly(0, "."), True  # an empty corner
        numbered = all(any(map(str.isdecimal, cells)) for cells in columns)
        yield row == [str(i) for i in range(len(row))], len(below) > 2 and not numbered  # pandas'
        yield any(map(is_value, row)) and not (over_values or plain), False
        known = below.without(row).block(at) if ids is None else ids
        found = sum(known.index(cell).as_py() >= 0 for cell in own)
        yield found, found < len(own) == 2 and are_pair(*own, by_word=True, either=True)
        yield over_values, True
        yield any(are_pair(*two, by_word=True, either=True) for two in pairwise(row[:50])), True
        yield any(is_usual(c) and series(c) not in map(series, under) for c, under in tops), True
        yield set(map(series, own)) & set(map(series, ids_below)), False
        yield len(own) == 2 and are_pair(*own), True
        coded = len(below) > 2 and all(re.search(r"\d", cell) for cell in ids_below)
        yield coded and not re.search(r"\d", "".join(own)), True

    return next((is_header for applies, is_header in signs() if applies), None)


def _names_above(table: Table) -> tuple[str, ...]:
    """Names in a line just above the rows: a header that is a comment, or is short of a name."""
    above = [line for line in (*table.titles, *table.comments) if line[0] < table.lines[0]]
    for _, text in sorted(above, reverse=True)[:3]:
        names = split_line(text.lstrip("#% ").rstrip(",;| \t"), table.separator)
        usual = len(names) > 1 and (all(map(is_usual, names[:2])) or are_pair(*names[:2]))
        fits = table.separator != SPACE and len(names) == table.width and all(names)
        if fits or (usual and len(names) <= table.width) or len(names) == table.width - 1 > 9:
            return _with_corner(names, table)
    return ()


def _with_corner(names: list[str], data: Table) -> tuple[str, ...]:
    """R gives no name to its column of row names. Others give none to a last one of weights."""
    short = (data.widths == len(names) + 1).all() and data.is_key(0)
    telling = short and (len(names) > 3 or len(data) >= MANY or data.counts_rows(0))
    return ("", *names) if telling and data.shared(0, 1) <= data.shared(1, 2) else tuple(names)
