"""Databases' exports, which say by their layout where the links are."""

from typing import NamedTuple

from pulink.config.reading import Column
from pulink.io.tables.table import Table


class Export(NamedTuple):
    name: str
    ends: tuple[Column, Column]
    others: tuple[str, ...] = ()  # further names by which its header is known
    ids: str = ""  # or a pattern for the ids in its first four columns, in a table 15 or more wide
    labels: tuple[str, ...] = ()  # the columns with the names of the two ends
    negative: int | None = None  # the position of a column that is true for a non-link
    skip_missing: bool | None = None


_BIOGRID_IDS = ("BioGRID ID Interactor A", "BioGRID ID Interactor B")
_SYMBOLS = ("Official Symbol Interactor A", "Official Symbol Interactor B")
EXPORTS = (
    Export("STRING", ("node1", "node2"), ("combined_score",)),
    Export("STRING", ("protein1", "protein2"), ("combined_score",)),
    Export("BioGRID", _BIOGRID_IDS, _SYMBOLS, labels=_SYMBOLS),
    Export("PSI-MITAB", (1, 2), ids=r'^(-$|[\pL"][\w /"-]*:\S)', negative=35, skip_missing=True),
)


def find_export(table: Table) -> Export | None:
    for export in EXPORTS:
        by_ids = export.ids and table.width >= 15
        if by_ids and all(table.mostly(i, export.ids) for i in range(4)):
            return export
        if all(map(table.has, (*export.ends, *export.others))) and export.others:
            return export
    return None
