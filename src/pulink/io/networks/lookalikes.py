"""Tables and rows that could be read as links, but hold something else."""

import re

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.separators import is_number
from pulink.io.table import SAMPLE, Table
from pulink.io.vocabulary import are_pair

MANY_ROWS = 20  # from here on, a row that shares no node with the rest is suspect
_BOTH_ENDS = r"(.+?)(?: \(.+\) | *-> *)(.+)"  # Cytoscape's `a (binds) b`, or an arrow
_REMARK = r"(?i)total|count|sum|end|rows|edges|links|source|note|generated|exported|.*:"


def refuse_other_tables(table: Table) -> None:
    """Refuse a table whose rows are not links, whichever columns are chosen."""
    names = [name.lower() for name in table.names]
    faults = {
        "has two long rows": len(table) + bool(names) == 2 and table.width >= MANY_ROWS,
        "has a row for each node": names[:2] in (["id", "label"], ["id", "name"])
        and not any(map(are_pair, names, names[1:]))
        and table.is_key(0),
        "has both ends of a link in one cell": _joins_ends(table),
        "lists several neighbours in one cell": _lists_neighbours(table),
        "lists its nodes under or above lines with #, as LGL and TGF do": _has_sections(table),
        "has its rows in brackets": table.mostly(0, r"^[(\[{][^)\]}]*$"),
    }
    for fault in filter(faults.get, faults):
        raise InputError(f"{table.name} {fault}. Save one link a row, with a column for each end")


def _joins_ends(table: Table) -> bool:
    rows = list(zip(*table.spread(50).columns(50), strict=True))
    named = [i for i, name in enumerate(table.names) if name.lower() in ("name", "shared name")]
    found = (
        [re.fullmatch(_BOTH_ENDS, "".join(r[i : i + 1])) for r in rows] for i in (0, 1, *named)
    )
    return any(all(m and m[1] not in r for m, r in zip(ms, rows, strict=True)) for ms in found)


def _lists_neighbours(table: Table) -> bool:
    """Whether many cells of the second column are lists of the first column's ids."""
    cells = table.select(slice(SAMPLE)).column(1).to_pylist()
    lists = [re.findall(r"[^,;|'\"\[\](){}]+", cell) for cell in cells]
    parts = [part for parts in lists if len(parts) > 1 for part in parts if part.strip()]
    if len(parts) < max(len(cells), 4):
        return False
    return bool(2 * pc.is_in(as_ids(parts), table.distinct(0)).true_count > len(parts))


def _has_sections(table: Table) -> bool:
    """TGF has its nodes above a lone #. LGL names a node in a comment, above its neighbours."""
    inner = [(line, text[1:].strip()) for line, text in table.comments if line > table.lines[0]]
    if len(inner) == 1 and not inner[0][1] and inner[0][0] < table.lines[-1]:
        nodes, links = (
            table.select(side(table.lines, inner[0][0])) for side in (np.less, np.greater)
        )
        return nodes.is_key(0) and not pc.is_in(links.block([0, 1]), nodes.column(0)).false_count
    named = as_ids(text for _, text in inner)
    return (
        bool(inner)
        and table.width <= 2
        and 2 * pc.is_in(named, table.column(0)).true_count > len(named)
    )


def without_stray_rows(table: Table, ends: tuple[int, int], header: bool | None) -> Table:
    """Skip a title that an empty line sets apart, and ask about other rows that may be prose."""
    steps, last = np.diff(table.lines), len(table) - 1
    after_gap = np.flatnonzero(steps > steps.min(initial=table.lines[-1]))[-1:] + 1
    for row in dict.fromkeys([0, *after_gap.tolist(), last]):
        first, second = cells = table.select(slice(row, row + 1)).block(ends).to_pylist()
        unnamed = not row and not table.names
        if (unnamed and header is False) or not all(cells):
            continue
        called = unnamed and are_pair(*cells, by_word=True)
        if not (called or _is_stray(table, ends, row, cells, row < last or row in after_gap)):
            continue
        if unnamed and steps[0] > steps[1:].min(initial=steps[0]):
            return without_stray_rows(table.below_title(1), ends, header)
        doubt = "a remark or a second table. Remove it or, if it is a link, move it to the middle"
        doubt = "column names or a link. Pass --header or --no-header" if unnamed else doubt
        raise table.fault(row, f"{first!r} and {second!r} could be {doubt}")
    return table


def _is_stray(table: Table, ends: tuple[int, int], row: int, cells: list[str], wary: bool) -> bool:
    """Whether a row shares no node with the rest, and is unlike them in spelling or loneliness."""
    if len(table) < 3 or all(re.search(r"\d", cell) for cell in cells):
        return False
    others = table.select(np.arange(len(table)) != row)
    ids = others.block(ends)
    lone = [cell for cell in cells if ids.index(cell).as_py() < 0]
    shapes = set(map(_shape, ids[:: 1 + 2 * (len(ids) // 2000)].to_pylist()))
    unlike = [cell for cell in lone if _shape(cell) not in shapes]
    if re.fullmatch(_REMARK, cells[0]) and cells[0] in (lone if len(lone) == 2 else unlike):
        return True
    if len(lone) < 2 or (row and len(table) < MANY_ROWS / 2):
        return False
    if unlike or not wary or len(table) < MANY_ROWS:
        return bool(unlike or cells in (["u", "v"], ["i", "j"]))
    codes = np.asarray(ids.dictionary_encode().indices)
    return bool((np.bincount(codes)[codes] == 1).reshape(-1, 2).all(axis=1).mean() < 0.05)


def _shape(text: str) -> tuple[bool, ...]:
    return is_number(text), any(map(str.isdigit, text)), text.isupper(), text.islower()
