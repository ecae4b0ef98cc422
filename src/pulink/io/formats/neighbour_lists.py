"""Formats that list a node's neighbours in its row: SIF and adjacency lists."""

import re

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.io.formats.edge_list import EdgeList
from pulink.io.ids import as_ids
from pulink.io.tables.cells import has_text
from pulink.io.tables.delimited import parse_table
from pulink.io.tables.separators import SPACE
from pulink.io.tables.table import Table


def list_sif(text: str, name: str) -> EdgeList:
    """A node, a kind of interaction and its targets. If there are tabs, only they count."""
    separator = "\t" if re.search(r"\S *\t+ *\S", text) else SPACE
    table = parse_table(text, name, separator=separator)
    kinds, targets = (has_text(table.column(i)) for i in (1, 2))
    if (kinds & ~targets).any():
        row = int((kinds & ~targets).argmax())
        raise table.fault(row, "a SIF row is one node, or a node, an interaction and its targets")
    edges = _list_neighbours(table, first=2)
    edges.notes.append("Ignored the kinds of interaction.")
    return edges


def list_adjacency_list(text: str, name: str, options: LinkOptions) -> EdgeList:
    """Rows of a node and its neighbours."""
    return _list_neighbours(parse_table(text, name, separator=options.separator), first=1)


def _list_neighbours(table: Table, first: int) -> EdgeList:
    """Link each row's first cell to its cells from position `first` on."""
    nodes = table.column(0)
    if (nameless := nodes.index("").as_py()) >= 0:
        raise table.fault(nameless, "this row does not start with a node")
    counts = np.maximum(table.widths - first, 0)
    rows = np.repeat(np.arange(len(table)), counts)
    shift = table.starts + first - (np.cumsum(counts) - counts)
    targets = table.cells.take(np.arange(len(rows)) + shift[rows])
    filled = has_text(targets)
    sources, targets = nodes.take(rows).filter(filled), targets.filter(filled)
    return EdgeList(table.name, sources, targets, nodes=(nodes, as_ids()))
