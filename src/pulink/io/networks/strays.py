"""Rows at the edge of a table that may be prose: a title, a second header or a footer."""

import re

import numpy as np
import pyarrow as pa

from pulink.io.tables.separators import is_number
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import are_pair

_MANY_ROWS = 20  # from here on, a row that shares no node with the rest is suspect
_REMARK = r"(?i)count|sum|end|rows|edges|links|source|note|generated|exported|.*:"


def without_stray_rows(table: Table, ends: tuple[int, int], header: bool | None) -> Table:
    """Skip a title that an empty line sets apart, and ask about other rows that may be prose."""
    steps = np.diff(table.lines)
    after_gap = np.flatnonzero(steps > steps.min(initial=table.lines[-1]))[-1:] + 1
    for row in dict.fromkeys([0, *after_gap.tolist(), len(table) - 1]):
        first, second = cells = table.select(slice(row, row + 1)).block(ends).to_pylist()
        unnamed = not row and not table.names
        if (unnamed and header is False) or not all(cells):
            continue
        called = unnamed and are_pair(*cells, by_word=True)
        if not (called or _is_stray(table, ends, row, cells, opens=not row or row in after_gap)):
            continue
        if unnamed and len(steps) > 1 and steps[0] > steps[1:].min():
            return without_stray_rows(table.below_title(1), ends, header)
        doubt = "a remark or a second table. Remove it or, if it is a link, move it to the middle"
        doubt = "column names or a link. Pass --header or --no-header" if unnamed else doubt
        raise table.fault(row, f"{first!r} and {second!r} could be {doubt}")
    return table


def _is_stray(table: Table, ends: tuple[int, int], row: int, cells: list[str], opens: bool) -> bool:
    """Whether a row shares no node with the rest, and is unlike them in spelling.

    For one that `opens` a block of rows, it is enough that hardly another link stands alone.
    """
    if len(table) < 3 or all(re.search(r"\d", cell) for cell in cells):
        return False
    ids = table.select(np.arange(len(table)) != row).block(ends)
    lone = [cell for cell in cells if ids.index(cell).as_py() < 0]
    shapes = set(map(_shape, ids[:: 1 + 2 * (len(ids) // 2000)].to_pylist()))
    unlike = [cell for cell in lone if _shape(cell) not in shapes]
    if re.fullmatch(_REMARK, cells[0]) and cells[0] in (lone if len(lone) == 2 else unlike):
        return True
    if len(lone) < 2 or ((row or table.names) and len(table) < _MANY_ROWS / 2):
        return False
    if unlike:  # among links that mostly stand alone, only words are suspect
        return any(cell[0].isalpha() for cell in cells) or _share_alone(ids) <= 0.5
    if not opens or len(table) < _MANY_ROWS:
        return cells in (["u", "v"], ["i", "j"])
    return _share_alone(ids) <= (0 if row or table.names else 0.05)


def _share_alone(ids: pa.Array) -> float:
    """The share of links, given end after end, that have no node in common with another."""
    codes = np.asarray(ids.dictionary_encode().indices)
    return float((np.bincount(codes)[codes] == 1).reshape(-1, 2).all(axis=1).mean())


def _shape(text: str) -> tuple[bool, ...]:
    return is_number(text), any(map(str.isdigit, text)), text.isupper(), text.islower()
