"""Reading a network."""

from pathlib import Path
from typing import Any

from pulink.delimited.table import read_table
from pulink.graph.graph import Graph
from pulink.graph.listing import Listing, Options, as_ids, build_graph


def read_graph(source: Any, **options: Any) -> Graph:
    """A simple undirected graph from an edge list or a networkx graph."""
    if isinstance(source, Graph):
        return source
    if isinstance(source, str | Path):
        table = read_table(source)
        listing = Listing(table.column(0), table.column(1))
    else:
        listing = Listing(*map(as_ids, zip(*source.edges(), strict=True)))
    return build_graph(listing, Options(**options), str(source))
