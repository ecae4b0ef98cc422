"""Tables that could be read as links, but hold something else."""

import re

import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.vocabulary import are_pair

_WIDE = 20  # columns
_BOTH_ENDS = r"(.+?)(?: \(.+\) | *-> *)(.+)"  # Cytoscape's `a (binds) b`, or an arrow


def refuse_other_tables(table: Table) -> None:
    """Refuse a table whose rows are not links, whichever columns are chosen."""
    names = [name.lower() for name in table.names]
    named = [i for i, name in enumerate(names) if name in ("name", "shared name")]
    labelled = names[:2] in (["id", "label"], ["id", "name"]) and table.is_key(0)
    faults = {
        "has two long rows": len(table) + bool(names) == 2 and table.width >= _WIDE,
        "has a row for each node": labelled and not any(map(are_pair, names, names[1:])),
        "has both ends of a link in one cell": any(_joins_ends(table, i) for i in (0, 1, *named)),
        "lists several neighbours in one cell": _lists_neighbours(table),
        "lists its nodes under or above lines with #, as LGL and TGF do": _has_sections(table),
        "has numbers after ids with spaces": table.separator == "->"
        and table.mostly(1, r"\s[\d.]+$") > table.mostly(0, r"\s[\d.]+$"),
        "has its rows in brackets": table.mostly(0, r"^[(\[{][^)\]}]*$"),
    }
    for fault in filter(faults.get, faults):
        raise InputError(f"{table.name} {fault}. Save one link a row, with a column for each end")


def _joins_ends(table: Table, index: int) -> bool:
    """Whether each cell of a column holds two ends, which have no columns of their own."""
    rows = table.spread(50)
    found = [re.fullmatch(_BOTH_ENDS, cell) for cell in rows.column(index).to_pylist()]
    return all(ends and ends[1] not in rows.row(at) for at, ends in enumerate(found))


def _lists_neighbours(table: Table) -> bool:
    """Whether many cells of the second column are lists of the first column's ids."""
    cells = table.select(slice(SAMPLE)).column(1).to_pylist()
    lists = [re.findall(r"[^,;|'\"\[\](){}]+", cell) for cell in cells]
    parts = [part for parts in lists if len(parts) > 1 for part in parts if part.strip()]
    return len(parts) >= max(len(cells), 4) and _mostly_first_ends(parts, table)


def _has_sections(table: Table) -> bool:
    """TGF has its nodes above a lone #. LGL names a node in a comment, above its neighbours."""
    inner = [(line, text[1:].strip()) for line, text in table.comments if line > table.lines[0]]
    if len(inner) == 1 and not inner[0][1] and inner[0][0] < table.lines[-1]:
        above = table.lines < inner[0][0]
        nodes, links = table.select(above), table.select(~above)
        return nodes.is_key(0) and not pc.is_in(links.block([0, 1]), nodes.column(0)).false_count
    if not inner or table.width > 2:
        return False
    return _mostly_first_ends([text for _, text in inner], table)


def _mostly_first_ends(texts: list[str], table: Table) -> bool:
    return bool(2 * pc.is_in(as_ids(texts), table.distinct(0)).true_count > len(texts))
