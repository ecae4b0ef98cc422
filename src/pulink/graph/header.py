"""Telling an edge list's header from its first link."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.delimited.separators import SPACE, is_number, split_line
from pulink.delimited.table import SAMPLE, TITLE_LINES, Table
from pulink.graph.listing import Options
from pulink.graph.vocabulary import are_ends, are_twins, is_column_name, shape

_MISSING = {"", "na", "n/a", "nan", "null", "none", "inf", "-", "?", "."}
_LETTERS = (["u", "v"], ["i", "j"], ["x", "y"], ["a", "b"], ["s", "t"])
_MANY_ROWS = 20  # from here on, a first row that shares no node with the rest is suspect


def split_header(table: Table, options: Options) -> tuple[list[str], Table]:
    """The columns' names, which are none if the file gives none, and the rows of links."""
    if options.header is False:
        return [], table
    index = _header_row(table, options)
    if index is None and (above := _names_above(table)):
        return above, table
    if index is None and not options.header:
        _refuse_if_in_doubt(table)
        return [], table
    table = table.below_title(index or 0)
    names = table.row(0)
    # Files joined end to end repeat their header.
    return names, table.select(~_is_copy(table, 0))


def _header_row(table: Table, options: Options) -> int | None:
    """The last of the leading rows that reads as names; any above it are a title."""
    wanted = {c.lower() for c in options.columns or () if isinstance(c, str) and not c.isdigit()}
    found = None
    for index in range(min(len(table), TITLE_LINES)):
        row = table.row(index)
        if wanted and wanted <= {cell.lower() for cell in row}:
            return index
        if all(map(is_number, row)) and row != [str(i) for i in range(len(row))]:
            break
        below = _sample_below(table, index)
        recurring = _recurring(table, index)
        if len(row) > 1 and are_ends(*row[:2]) and (index == 0 or not recurring):
            if recurring == 2 and not options.header and not _tops_numbers(row, below):
                raise _doubt(table, index)
            return index
        if recurring:
            if index == 0 and (not row[0] or any(map(is_column_name, _tops_numbers(row, below)))):
                return 0
            break
        if _reads_as_names(row, below):
            found = index
        elif _is_like_ids(row, below):
            break
    return found


def _sample_below(table: Table, index: int) -> list[list[str]]:
    picks = np.linspace(index + 1, len(table) - 1, min(SAMPLE, len(table) - index - 1))
    rows = (table.row(pick) for pick in picks.astype(int))
    top = table.row(index)
    return [row for row in rows if row != top]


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
            if column and all(map(is_number, column)):
                tops.append(cell)
    return tops


def _reads_as_names(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that shares no node with those below it is a header."""
    if not (below and any(row[1:])):
        return False
    if not row[0] or _tops_numbers(row, below):
        return True
    if _is_like_ids(row, below):
        return False
    if all(map(is_column_name, row[:2])) or are_twins(*row[:2]):
        return True
    lower = [cell.lower() for cell in row[:2]]
    if lower in _LETTERS or lower == ["0", "1"]:  # pandas numbers unnamed columns
        return True
    coded = all(re.search(r"\d", cell) for other in below for cell in other[:2])
    return coded and len(below) > 2 and not re.search(r"\d", "".join(lower))


def _is_like_ids(row: list[str], below: list[list[str]]) -> bool:
    """Whether one of a row's first two cells is of the same series as an id below it."""
    shapes = {shape(cell) for other in below for cell in other[:2]}
    return any(shape(cell) in shapes for cell in row[:2])


def _names_above(table: Table) -> list[str]:
    """Names in the line above the rows: a header that is a comment, or is short of a name."""
    above = [line for line in (*table.titles, *table.comments) if line[0] < table.lines[0]]
    if not above:
        return []
    names = split_line(max(above)[1].lstrip("#% "), table.separator)
    if len(names) < 2 or len(names) > table.width:
        return []
    if all(map(is_column_name, names[:2])) or are_twins(*names[:2]):
        # R's write.table gives no name to its column of row numbers.
        numbered = len(names) == table.width - 1 and counts_rows(table.column(0))
        return ["", *names] if numbered else names
    return names if table.separator != SPACE and len(names) == table.width and all(names) else []


def counts_rows(column: pa.Array) -> bool:
    """Whether a column runs 0, 1, 2... or 1, 2, 3..."""
    top = column[:SAMPLE].to_pylist()
    return any(top == [str(first + i) for i in range(len(top))] for first in (0, 1))


def _refuse_if_in_doubt(table: Table) -> None:
    """Two words that occur nowhere else are no likely link, unless other links are as lonely."""
    row = table.row(0)
    if len(table) < _MANY_ROWS or len(row) < 2 or any(map(is_number, row[:2])):
        return
    if _is_like_ids(row, _sample_below(table, 0)) or _recurring(table, 0):
        return
    others = table.select(~_is_copy(table, 0))
    encoded = pa.concat_arrays([others.column(0), others.column(1)]).dictionary_encode()
    ends = np.asarray(encoded.indices).reshape(2, -1)
    if len(others) and not (np.bincount(ends.ravel())[ends] == 1).all(axis=0).any():
        raise _doubt(table, 0)


def _doubt(table: Table, index: int) -> Exception:
    first, second = table.row(index)[:2]
    return table.fault(
        index,
        f"{first!r} and {second!r} could be column names or a link. Pass --header or --no-header",
    )
