"""Telling a table's header from its first row of data."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.separators import SPACE, is_number, split_line
from pulink.io.table import MISSING, TITLE_LINES, Column, Table
from pulink.io.vocabulary import are_pair, is_usual, words


def split_header(
    table: Table,
    header: bool | None = None,
    *,
    asked: Iterable[Column | None] = (),
    ids: pa.Array | None = None,
    id_columns: Iterable[int] = (0, 1),
) -> Table:
    """The rows of data, with the header as their `names`. Without a header, there are none.

    Args:
        header: The user's word on whether there is one.
        asked: Columns that the user gave. A row that has one of their names is the header.
        ids: Known ids, or else those further down. A row with one in `id_columns` is data.
    """
    if table.names or header is False:
        return table
    wanted = {name.lower() for name in asked if isinstance(name, str) and not name.isdecimal()}
    at = [index for index in id_columns if not table.is_blank(index)] or [1]
    count = 0  # of leading rows that read as names: a title, the header, a row of units
    while count < min(len(table), TITLE_LINES) and _names_columns(table, count, at, ids, wanted):
        count += 1
    if not count and (names := _names_above(table)):
        return replace(table, names=names)
    if not count and not header:
        return table

    rows = [table.row(index) for index in range(count or 1)]
    best = max(rows, key=lambda r: (_has(r, wanted), sum(map(is_usual, r)), sum(map(bool, r))))
    data = table.below_title(len(rows))
    titles = tuple(title for title in data.titles if title[0] != table.lines[rows.index(best)])
    data = data.select(~data.starts_with(best[:3]))  # files joined end to end repeat their header
    return replace(data, names=_with_corner(best, data), titles=titles)


def _names_columns(
    table: Table, index: int, at: list[int], ids: pa.Array | None, wanted: set[str]
) -> bool:
    row, below = table.row(index), table.select(slice(index + 1, None))
    own = [row[i] for i in at if i < len(row)]
    if _has(row, wanted):
        return True
    sample = [other for other in below.sample() if other != row]
    columns = [[r[i] for r in sample if r[i:] and r[i].lower() not in MISSING] for i in range(50)]
    above_numbers = [
        cell
        for cell, column in zip(row, columns, strict=False)
        if cell.lower() not in MISSING and not _is_value(cell) and column
        if sum(map(_is_value, column)) >= 0.9 * len(column)
    ]
    has_corner = not row[0] and all(row[1:]) and len(columns[0]) == len(sample) > 0
    if not index and (has_corner or any(map(is_usual, above_numbers))):
        return True
    if all(map(is_number, filter(None, row))) and row != [str(i) for i in range(len(row))]:
        return False  # but pandas numbers the columns that have no name
    if ids is None:
        others = below.select(~below.starts_with(row[:3]))
        ids = pa.concat_arrays([others.column(i) for i in at])
    known = pc.is_in(pa.array(filter(None, own), ids.type), value_set=ids).true_count
    if len(own) == 2 and are_pair(*own, by_word=True) and known < 2:
        return True
    others_cells = {cell for i in at if i < len(columns) for cell in columns[i]}
    if known or (index and not all(own)):
        return False
    if above_numbers or any(
        is_usual(cell) and not set(map(_series, column)) & {_series(cell)}
        for cell, column in zip(row, columns, strict=False)
        if not index and all(other != cell for other in columns[0] + columns[1])
    ):
        return True
    if {_series(cell) for cell in own} & set(map(_series, others_cells)) or not sample:
        return False
    coded = len(sample) > 2 and all(re.search(r"\d", cell) for cell in others_cells)
    plain = not re.search(r"\d", "".join(own))
    return (len(own) == 2 and are_pair(*own)) or all(map(is_usual, own)) or (coded and plain)


def _has(row: list[str], names: set[str]) -> bool:
    return any(cell.lower() in names for cell in row)


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(re.match(r"\d{1,4}[-/.]\d\d?[-/.]\d", cell))


def _series(text: str) -> tuple[str, ...]:
    """What ids of one series have in common: `gene7` and `gene12`, or `nodeA` and `nodeB`."""
    return tuple("#" if w.isdigit() else "@" if len(w) == 1 else w for w in words(text))


def _names_above(table: Table) -> tuple[str, ...]:
    """Names in a line just above the rows: a header that is a comment, or is short of a name."""
    above = [line for line in (*table.titles, *table.comments) if line[0] < table.lines[0]]
    for _, text in sorted(above, reverse=True)[:3]:
        names = split_line(text.lstrip("#% "), table.separator)
        usual = 1 < len(names) <= table.width and all(map(is_usual, names[:2]))
        fits = table.separator != SPACE and len(names) == table.width and all(names)
        wide = len(names) == table.width - 1 > 3
        if usual or fits or wide or (len(names) == table.width > 1 and are_pair(*names[:2])):
            return _with_corner(names, table)
    return ()


def _with_corner(names: list[str], data: Table) -> tuple[str, ...]:
    """R's write.table gives no name to its first column, which names or numbers the rows."""
    short = len(data) and len(names) == np.min(data.widths) - 1 and data.is_key(0)
    return ("", *names) if short and (len(names) > 3 or data.counts_rows(0)) else tuple(names)
