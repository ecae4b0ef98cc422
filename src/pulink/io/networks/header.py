"""Telling an edge list's header from its first link."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.networks.listing import Options
from pulink.io.networks.vocabulary import (
    ATTRIBUTES,
    WEIGHTS,
    are_ends,
    are_twins,
    is_column_name,
    meaning,
    shape,
)
from pulink.io.separators import SPACE, is_number, split_line
from pulink.io.table import SAMPLE, TITLE_LINES, Table

_MISSING = {"", "na", "n/a", "nan", "null", "none", "inf", "-", "?", "."}
_LETTERS = (["u", "v"], ["i", "j"], ["x", "y"], ["a", "b"], ["s", "t"])
MANY_ROWS = 20  # from here on, a row that shares no node with the rest is suspect


def split_header(table: Table, options: Options) -> tuple[list[str], Table]:
    """The columns' names, which are none if the file gives none, and the rows of links."""
    if options.header is False:
        return [], table
    if table.widths.min() > 2 and table.is_blank(0):  # a spreadsheet's margin
        names, rows = split_header(table.shifted(1), options)
        return ["", *names] if names else [], rows.shifted(-1)
    index = _header_row(table, options)
    if index is None and (above := _names_above(table)):
        return above, table
    if index is None and not options.header:
        return [], _without_stray_row(table)
    table = table.below_title(index or 0)
    names = table.row(0)
    # Files joined end to end repeat their header.
    return names, table.select(~_is_copy(table, 0))


def _header_row(table: Table, options: Options) -> int | None:
    """The last of the leading rows that reads as names; any above it are a title."""
    asked = [*(options.columns or ()), None if options.ignores_weights else options.weight]
    wanted = {name.lower() for name in asked if isinstance(name, str) and not name.isdigit()}
    found = None
    for index in range(min(len(table), TITLE_LINES)):
        row = table.row(index)
        if wanted & {cell.lower() for cell in row}:
            return index
        if all(map(is_number, row)) and row != [str(i) for i in range(len(row))]:
            break
        below = _sample(table.select(slice(index + 1, None)), row)
        recurring = _recurring(table, index)
        if len(row) > 1 and are_ends(*row[:2]) and (index == 0 or not recurring):
            if recurring == 2 and not options.header and not _tops_numbers(row, below):
                raise _doubt(table, index)
            return index
        if recurring:
            named = any(map(is_column_name, _tops_numbers(row, below)))
            if index == 0 and (named or _has_corner(row, below)):
                return 0
            break
        if _reads_as_names(row, below):
            found = index
        elif _like_ids(row, below):
            break
    return found


def _sample(table: Table, unlike: list[str]) -> list[list[str]]:
    picks = np.linspace(0, len(table) - 1, min(SAMPLE, len(table)))
    rows = (table.row(pick) for pick in picks.astype(int))
    return [row for row in rows if row != unlike]


def _is_copy(table: Table, index: int) -> np.ndarray:
    """Which rows start as row `index` does."""
    alike = [pc.equal(table.column(i), cell) for i, cell in enumerate(table.row(index)[:3])]
    return np.logical_and.reduce([np.asarray(same) for same in alike])


def _recurring(table: Table, index: int) -> int:
    """How many of a row's first two cells are also nodes of a different row."""
    others = table.select(~_is_copy(table, index))
    ends = pa.concat_arrays([others.column(0), others.column(1)])
    return sum(ends.index(cell).as_py() >= 0 for cell in table.row(index)[:2] if cell)


def _tops_numbers(row: list[str], below: list[list[str]]) -> list[str]:
    """The words in `row` that stand on top of a column of numbers."""
    tops = []
    for index, cell in enumerate(row):
        if not is_number(cell) and cell.lower() not in _MISSING:
            column = [
                r[index] for r in below if index < len(r) and r[index].lower() not in _MISSING
            ]
            if column and sum(map(is_number, column)) >= 0.9 * len(column):
                tops.append(cell)
    return tops


def _reads_as_names(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that shares no node with those below it is a header."""
    if len(row) < 2 or not row[1]:
        return False
    if not below:
        return all(map(is_column_name, row)) and are_twins(*row[:2])
    if _has_corner(row, below) or _tops_numbers(row, below):
        return True
    cells = {cell for other in below for cell in other}
    if any(meaning(cell) in ATTRIBUTES | WEIGHTS and cell not in cells for cell in row[2:]):
        return True
    if _like_ids(row, below):
        return False
    if any(map(is_column_name, row[:2])) or are_twins(*row[:2]):
        return True
    lower = [cell.lower() for cell in row[:2]]
    if lower in _LETTERS or lower == ["0", "1"]:  # pandas numbers unnamed columns
        return True
    coded = all(re.search(r"\d", cell) for other in below for cell in other[:2])
    return coded and len(below) > 2 and not re.search(r"\d", "".join(lower))


def _has_corner(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row lacks only its first cell, as a header above row numbers does."""
    return not row[0] and all(row[1:]) and all(other[0] for other in below)


def _like_ids(row: list[str], below: list[list[str]]) -> int:
    """How many of a row's first two cells are of the same series as an id below it."""
    shapes = {shape(cell) for other in below for cell in other[:2]}
    return sum(shape(cell) in shapes for cell in row[:2])


def _names_above(table: Table) -> list[str]:
    """Names in the line above the rows: a header that is a comment, or is short of a name."""
    above = [line for line in (*table.titles, *table.comments) if line[0] < table.lines[0]]
    for _, text in sorted(above, reverse=True)[:3]:
        names = split_line(text.lstrip("#% "), table.separator)
        known = len(names) > 1 and (all(map(is_column_name, names[:2])) or are_twins(*names[:2]))
        if known and len(names) == table.width - 1 and counts_rows(table.column(0)):
            return ["", *names]  # R's write.table gives no name to its column of row numbers
        if known and len(names) <= table.width:
            return names
        if table.separator != SPACE and len(names) == table.width and all(names):
            return names
    return []


def counts_rows(column: pa.Array) -> bool:
    """Whether a column runs 0, 1, 2... or 1, 2, 3..."""
    top = column[:SAMPLE].to_pylist()
    return any(top == [str(first + i) for i in range(len(top))] for first in (0, 1))


def is_stray(table: Table, index: int) -> bool:
    """Two words that occur nowhere else are no likely link, unless other links are as lonely."""
    row = table.row(index)
    if len(table) < MANY_ROWS or len(row) < 2 or not all(row[:2]):
        return False
    if _like_ids(row, _sample(table, row)) == 2 or _recurring(table, index):
        return False
    others = table.select(~_is_copy(table, index))
    encoded = pa.concat_arrays([others.column(0), others.column(1)]).dictionary_encode()
    ends = np.asarray(encoded.indices).reshape(2, -1)
    return bool(len(others)) and not (np.bincount(ends.ravel())[ends] == 1).all(axis=0).any()


def _without_stray_row(table: Table) -> Table:
    if not is_stray(table, 0):
        return table
    gaps = np.diff(table.lines[:3])
    if gaps[0] > gaps[1]:  # set apart by an empty line
        return table.below_title(1)
    raise _doubt(table, 0)


def _doubt(table: Table, index: int) -> Exception:
    first, second = table.row(index)[:2]
    return table.fault(
        index,
        f"{first!r} and {second!r} could be column names or a link. Pass --header or --no-header",
    )
