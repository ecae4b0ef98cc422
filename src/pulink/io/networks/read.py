"""Reading a network from a file or an object, whatever its form."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scipy import sparse

from pulink.config.reading import LinkOptions, ReadOptions, as_list
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.attributed import from_networkx, list_attributed
from pulink.io.formats.detect import (
    ATTRIBUTE_OPTIONS,
    format_of,
    is_a,
    is_table,
    list_formatted,
    refuse_table_options,
)
from pulink.io.formats.edge_list import EdgeList
from pulink.io.formats.matrices import list_sparse
from pulink.io.networks.adjacency import list_frame_matrix
from pulink.io.networks.build import build_graph
from pulink.io.networks.numberings import check_numberings
from pulink.io.networks.table import list_sif, list_table, list_table_file
from pulink.io.nodes.join import with_node_data
from pulink.io.tables.read import refuse_sheet
from pulink.io.tables.text import read_file
from pulink.io.tables.typed import frame_table


def read_graph(source: Any, **options: Any) -> Graph:
    """A graph from a path, a networkx graph, a DataFrame or a sparse matrix.

    The `options` are those of `pulink inspect`, which `pulink.config.reading` declares. Ids
    become text, and nodes are numbered in the order of their ids, so the order of the rows does
    not matter. The graph's `notes` say what was merged, dropped or ignored. Where a source can be
    read in two ways, `InputError` names the option that settles it.
    """
    reading = ReadOptions(**options)
    if not isinstance(source, Graph):
        return to_graph(list_links(source, LinkOptions.of(reading)), reading)
    settled = {"bipartite": source.n_left is not None, "directed": source.directed}
    if any(value != settled.get(key) for key, value in LinkOptions.of(reading).given().items()):
        raise InputError("a Graph has been read already: give the options when reading it")
    return _with_node_data(source, reading)


def list_links(source: Any, options: LinkOptions) -> EdgeList:
    """The rows of a source, as it lists them."""
    if isinstance(source, str | os.PathLike):
        file = read_file(source, options.encoding)
        if format_of(file) == ".sif":
            return list_sif(file, options)
        return (list_table_file if is_table(file) else list_formatted)(file, options)
    name = f"the {type(source).__name__}"
    if is_a(source, "pandas", "DataFrame"):
        refuse_sheet(name, options)
        matrix = (
            None if options.columns or options.where else list_frame_matrix(source, name, options)
        )
        return matrix or list_table(frame_table(source, name), _by_number(options, source.columns))
    if sparse.issparse(source):
        refuse_table_options(name, options)
        return list_sparse(source, name)
    if is_a(source, "networkx", "Graph"):
        refuse_table_options(name, options, ATTRIBUTE_OPTIONS)
        return list_attributed(from_networkx(source), name, options)
    raise InputError(
        f"cannot read a network from {name}. Give a path, a networkx graph, a DataFrame of links "
        "or a scipy sparse matrix"
    )


def to_graph(links: EdgeList, options: ReadOptions) -> Graph:
    if links.bipartite is None and options.bipartite is None and links.columns:
        check_numberings(links)
    return _with_node_data(build_graph(links, LinkOptions.of(options)), options, links)


def _with_node_data(graph: Graph, options: ReadOptions, links: EdgeList | None = None) -> Graph:
    return with_node_data(
        graph,
        nodes=options.nodes,
        similarity=options.similarity,
        label=options.label,
        own=links.node_frame if links else None,
    )


def _by_number(options: LinkOptions, labels: Iterable[Any]) -> LinkOptions:
    """A DataFrame's columns may be called 0, 1, 2. Such a label wins over a number from 1."""
    numbers = {label: number for number, label in enumerate(labels, 1)}
    columns = as_list(options.columns)
    if not columns or not set(columns) <= set(numbers):
        return options
    given = {role: numbers.get(column, column) for role, column in options.other_columns.items()}
    where = {numbers.get(column, column): values for column, values in options.conditions.items()}
    return replace(options, columns=[numbers[c] for c in columns], where=where or None, **given)
