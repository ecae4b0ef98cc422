"""Networks that are already in memory, as networkx graphs or data frames."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.edge_list import list_rows
from pulink.io.networks.listing import Listing, Options, as_ids
from pulink.io.networks.matrices import list_matrix
from pulink.io.table import Table, to_numbers

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


def list_networkx(graph: "nx.Graph", name: str, options: Options) -> Listing:
    if len(set(map(str, graph))) < len(graph):
        raise InputError(f"{name} has nodes that differ only in type, such as 1 and '1'")
    attribute = "weight" if options.weight is None else str(options.weight)
    edges = list(graph.edges(data=attribute, default=""))
    weights = to_numbers(as_ids(int(w) if isinstance(w, bool) else w for _, _, w in edges))
    if options.weight is not None and not options.ignores_weights and np.isnan(weights).all():
        raise InputError(f"no link in {name} has a number as its {attribute!r}")

    right = None if options.bipartite is False else _second_side(graph, name, options)
    if right is not None:
        edges = [(v, u, w) if u in right else (u, v, w) for u, v, w in edges]
    return Listing(
        as_ids(edge[0] for edge in edges),
        as_ids(edge[1] for edge in edges),
        bipartite=right is not None,
        nodes=(as_ids(n for n in graph if n not in (right or ())), as_ids(right or ())),
        weights=weights,
        weight_name=attribute,
        notes=["Ignored the links' direction."] if graph.is_directed() else [],
    )


def _second_side(graph: "nx.Graph", name: str, options: Options) -> set[Any] | None:
    """The nodes of the second side: by the `bipartite` attribute or, if asked, by the links."""
    import networkx as nx

    sides = dict(graph.nodes(data="bipartite"))
    if set(sides.values()) == {0, 1}:
        right = {node for node, side in sides.items() if side}
    elif not options.bipartite:
        return None
    elif graph.is_directed():
        right = {v for _, v in graph.edges()}
    elif nx.is_bipartite(graph) and len(graph) and nx.is_connected(graph):
        right = next(side for side in nx.bipartite.sets(graph) if min(graph, key=str) not in side)
    else:
        raise InputError(
            f"the links of {name} do not settle two sides. Give each node a `bipartite` "
            "attribute of 0 or 1"
        )
    for u, v in graph.edges():
        if (u in right) == (v in right):
            raise InputError(
                f"{name} is not bipartite: {u!r} and {v!r} are linked, and on one side. "
                "Pass --no-bipartite"
            )
    return right


def list_frame(frame: "pd.DataFrame", name: str, options: Options) -> Listing:
    """A frame of links, or an adjacency matrix whose index and columns name the same nodes."""
    height, width = frame.shape
    if not height or width < 2:
        raise InputError(f"{name} needs a row for each link, and a column for each of its ends")
    names = [str(column) for column in frame.columns]
    mirrored = height == width > 2 and sorted(map(str, frame.index)) == sorted(names)
    if mirrored and not options.columns and frame.select_dtypes(exclude=["number", "bool"]).empty:
        return list_matrix(frame.to_numpy(float, na_value=0), as_ids(frame.index), as_ids(names))

    # Whole floats become integers, so that 1.0 in one column is the 1 of another.
    columns = [column.convert_dtypes().astype("string").fillna("") for _, column in frame.items()]
    cells = pa.chunked_array(
        [pa.array(column.to_numpy(object), pa.large_string()) for column in columns]
    ).combine_chunks()
    by_row = np.arange(height * width).reshape(width, height).T.ravel()
    rows = np.arange(height)
    cells = pc.utf8_trim_whitespace(cells.take(by_row))
    table = Table(name, cells, rows * width, np.full(height, width), rows + 1, ",")
    if options.columns and set(options.columns) <= set(frame.columns):  # labels may be numbers
        first, second = (names.index(str(column)) + 1 for column in options.columns)
        options = replace(options, columns=(first, second))
    return list_rows(table, names, options)
