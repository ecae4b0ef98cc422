"""Formats that list a node's neighbours in its row: SIF and adjacency lists."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.cells import has_text
from pulink.io.formats.edge_list import EdgeList
from pulink.io.ids import as_ids
from pulink.io.tables.delimited import parse_table
from pulink.io.tables.header import split_header
from pulink.io.tables.separators import SPACE
from pulink.io.tables.table import Table
from pulink.io.tables.text import File
from pulink.io.tables.vocabulary import are_pair, is_usual


def parse_sif(
    file: File, header: bool | None, separator: str | None = None
) -> tuple[Table, pa.Array]:
    """A row for each source, interaction and target; and the nodes that stand alone.

    The format has no header, but some files do.
    """
    table = parse_table(file.text, file.name, separator=separator or _sif_separator(file.text))
    table = replace(table, form=f"SIF, {table.form}, {file.encoding}")
    tops = range(min(len(table), 6) if header is None else 0)
    if header or (named := [top for top in tops if _names_ends(table.below_title(top))]):
        return split_header(table.below_title(0 if header else named[0]), header=True), as_ids()
    kinds, targets = (has_text(table.column(i)) for i in (1, 2))
    if (kinds & ~targets).any():
        row = int((kinds & ~targets).argmax())
        raise table.fault(row, "a SIF row is one node, or a node, an interaction and its targets")
    if not targets.any():
        raise InputError(f"{file.name} holds no link between two nodes")
    rows, targets = _neighbours(table, first=2)
    columns = [table.column(0).take(rows), table.column(1).take(rows), targets]
    triples = Table.from_columns(file.name, columns, (), table.lines[rows])
    return replace(triples, form=table.form), table.column(0).filter(~kinds)


def list_adjacency_list(file: File, options: LinkOptions) -> EdgeList:
    """Rows of a node and its neighbours."""
    table = parse_table(file.text, file.name, separator=options.separator)
    rows, targets = _neighbours(table, first=1)
    nodes = table.column(0)
    return EdgeList(table.name, nodes.take(rows), targets, nodes=(nodes, as_ids()))


def _sif_separator(text: str) -> str:
    """Tabs if there are any, else spaces, unless a spreadsheet has saved the file as CSV."""
    if re.search(r"\S *\t+ *\S", text):
        return "\t"
    rows = [line for line in text[:10_000].splitlines()[:-1] if line]
    return next((s for s in ";," if rows and all(row.count(s) > 1 for row in rows)), SPACE)


def _names_ends(table: Table) -> bool:
    """Whether the first row reads like `source interaction target`, and nothing of it recurs."""
    top = table.row(0)[:3]
    if len(top) < 3 or not (are_pair(top[0], top[2]) or all(map(is_usual, top[::2]))):
        return False
    below = table.select(slice(1, None)).block(range(3))
    return len(table) > 1 and all(below.index(cell).as_py() < 0 for cell in top)


def _neighbours(table: Table, first: int) -> tuple[np.ndarray, pa.Array]:
    """The cells from position `first` on, and the row of each."""
    if (nameless := table.column(0).index("").as_py()) >= 0:
        raise table.fault(nameless, "this row does not start with a node")
    counts = np.maximum(table.widths - first, 0)
    rows = np.repeat(np.arange(len(table)), counts)
    shift = table.starts + first - (np.cumsum(counts) - counts)
    targets = table.cells.take(np.arange(len(rows)) + shift[rows])
    return rows[has_text(targets)], targets.filter(has_text(targets))
