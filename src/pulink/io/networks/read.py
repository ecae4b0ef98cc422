"""Reading a network from a file or an object, whatever its form."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from scipy import sparse

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.attributed import from_networkx, list_attributed
from pulink.io.formats.matrices import list_sparse
from pulink.io.networks.build import build_graph
from pulink.io.networks.edge_list import list_table
from pulink.io.networks.files import has_attributes, list_file, refuse_table_options
from pulink.io.networks.grids import list_frame_matrix
from pulink.io.networks.listing import Listing, Options
from pulink.io.nodes.join import with_node_data
from pulink.io.tables.read import frame_table
from pulink.io.tables.table import Column
from pulink.io.tables.text import read_file

if TYPE_CHECKING:
    import pandas as pd


def read_graph(
    source: Any,
    *,
    columns: Sequence[Column] | None = None,
    bipartite: bool | None = None,
    header: bool | None = None,
    separator: str | None = None,
    weight: Column | None = None,
    time: Column | None = None,
    directed: bool | None = None,
    skip_missing: bool | None = None,
    nodes: Any = None,
    similarity: Any = None,
    label: Column | None = None,
) -> Graph:
    """A graph from a path, a networkx graph, a DataFrame or a sparse matrix.

    Ids become text, and nodes are numbered in the order of their ids, so the order of the rows
    does not matter. The graph's `notes` say what was merged, dropped or ignored. Where a source
    can be read in two ways, `InputError` names the option that settles it.

    Args:
        columns: The two columns with a link's ends, by name or by number from 1.
        bipartite: Whether the two ends are different kinds of node, each with ids of its own.
        header: Whether the first row names the columns.
        separator: The column separator: "tab", "space" or a character.
        weight: The column or link attribute with weights, where 0 or less marks a non-link.
            With "none", every row is a link and all weigh the same.
        time: The column or link attribute that says when each link was recorded.
        directed: Whether a link leads from its first end to its second.
        skip_missing: Whether to drop rows that lack an end or a time. If false, `-` is an id.
        nodes: A table about the nodes, with their ids first; or a list of such tables.
        similarity: A square matrix with names, or scored pairs; or a list of them.
        label: The column of a node table, or the node attribute, that holds the nodes' names.
    """
    options = Options(columns, bipartite, header, separator, weight, time, directed, skip_missing)
    if not isinstance(source, Graph):
        return to_graph(list_links(source, options), options, nodes, similarity, label)
    settled = {"bipartite": source.n_left is not None, "directed": source.directed}
    if any(value not in (None, settled.get(key)) for key, value in vars(options).items()):
        raise InputError("a Graph has been read already: give the options when reading it")
    return with_node_data(source, nodes=nodes, similarity=similarity, label=label)


def list_links(source: Any, options: Options) -> Listing:
    """The rows of a source, as it lists them."""
    if isinstance(source, str | os.PathLike):
        return list_file(read_file(source), options)
    name = f"the {type(source).__name__}"
    if _is_a(source, "pandas", "DataFrame"):
        matrix = None if options.columns else list_frame_matrix(source, name, options)
        return matrix or list_table(frame_table(source, name), options.for_frame(source.columns))
    if sparse.issparse(source):
        refuse_table_options(name, options)
        return list_sparse(source, name)
    if _is_a(source, "networkx", "Graph"):
        refuse_table_options(name, options)
        return list_attributed(from_networkx(source), name, options)
    raise InputError(
        f"cannot read a network from {name}. Give a path, a networkx graph, a DataFrame of links "
        "or a scipy sparse matrix"
    )


def to_graph(listing: Listing, options: Options, nodes: Any, similarity: Any, label: Any) -> Graph:
    graph, own = build_graph(listing, options), partial(_attribute_frame, listing)
    return with_node_data(graph, nodes=nodes, similarity=similarity, label=label, own=own)


def node_attributes(source: Any) -> "pd.DataFrame | None":
    """The node attributes of a networkx graph or a GraphML, GEXF or GML file, by id; else None."""
    options = Options(bipartite=False)
    if isinstance(source, str | os.PathLike) and has_attributes(file := read_file(source)):
        return _attribute_frame(list_file(file, options))
    is_graph = _is_a(source, "networkx", "Graph")
    return _attribute_frame(list_links(source, options)) if is_graph else None


def _attribute_frame(listing: Listing) -> "pd.DataFrame | None":
    import pandas as pd

    if not listing.attributes:
        return None
    frame = pd.DataFrame(list(listing.attributes.values()), list(listing.attributes))
    drawing = ["r", "g", "b", "x", "y", "z", "size"] if {"r", "g", "b"} <= set(frame) else []
    return frame.drop(columns=drawing, errors="ignore")  # Gephi's colours and layout


def _is_a(source: Any, module: str, kind: str) -> bool:
    """`isinstance`, without importing a library that the caller has not."""
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], kind))
