"""Joining node tables and similarities to a graph."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.graph.data import Attribute, Similarity
from pulink.graph.graph import Graph
from pulink.io.nodes.attributes import read_attributes
from pulink.io.nodes.matching import match_ids
from pulink.io.nodes.renumbering import reindex_rows, reindex_square, with_new_nodes
from pulink.io.nodes.similarities import SimilarityTable, read_similarity
from pulink.io.nodes.tables import NodeTable, network_node_table, read_node_table


def with_node_data(
    graph: Graph,
    *,
    nodes: Any = None,
    similarity: Any = None,
    label: Column | None = None,
    own: Callable[[], Any] | None = None,
    usual_side: int | None = None,
) -> Graph:
    """`graph` with the data in these sources, and with the nodes that only they name.

    Args:
        nodes: A node table, as a path, a DataFrame or a networkx graph; or a list of them.
        similarity: A square matrix with names or a list of scored pairs; or a list of them.
        label: The column with the nodes' names.
        own: Gives the network's own node attributes, which `label` may also name, as a DataFrame.
        usual_side: The side, 0 or 1, of a file whose ids fit both and whose names say nothing.
    """
    tables = [read_node_table(source, graph) for source in _listed(nodes)]
    matrices = [read_similarity(source, graph) for source in _listed(similarity)]
    if tables or matrices:
        files: list[NodeTable | SimilarityTable] = [*tables, *matrices]
        matches = [match_ids(file.ids, file.origin, graph, usual_side) for file in files]
        graph = with_new_nodes(graph, matches)
        for table, match in zip(tables, matches, strict=False):
            attributes, how = read_attributes(table, label)
            graph = _with_attributes(graph, attributes, match.numbers(graph), table.origin.name)
            graph = _with_notes(graph, table.origin.name, [*table.notes, *match.notes, *how])
        for matrix, match in zip(matrices, matches[len(tables) :], strict=True):
            name = _unique(Path(matrix.origin.name).stem, matrix.origin.name, graph.similarities)
            values = reindex_square(matrix.values, match.numbers(graph), graph.n_nodes)
            graph = replace(graph, similarities=(*graph.similarities, Similarity(name, values)))
            graph = _with_notes(graph, matrix.origin.name, [*matrix.notes, *match.notes])
    if label is None:
        return graph
    named = [(table, matches[i].numbers(graph)) for i, table in enumerate(tables)]
    unfound = not any(file.table.has(label) for file in tables)
    if unfound and own is not None and (frame := own()) is not None:
        table = network_node_table(frame, "the network", graph)
        named.append((table, match_ids(table.ids, table.origin, graph).numbers(graph)))
    return _with_labels(graph, label, named)


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _with_attributes(graph: Graph, found: list[Attribute], nodes: np.ndarray, file: str) -> Graph:
    attributes = list(graph.attributes)
    for one in found:
        values = reindex_rows(one.values, nodes, graph.n_nodes)
        attributes.append(Attribute(_unique(one.name, file, attributes), one.kind, values))
    return replace(graph, attributes=tuple(attributes))


def _with_labels(graph: Graph, column: Column, tables: list[tuple[NodeTable, np.ndarray]]) -> Graph:
    """Where several tables name a node, the first one counts."""
    if not (having := [(file, nodes) for file, nodes in tables if file.table.has(column)]):
        found = [f"{file.origin.name} has {file.describe_columns()}" for file, _ in tables]
        remedy = "; ".join(found) or "Give the table that holds it with --nodes"
        raise InputError(f"--label {column}: no node table has that column. {remedy}")
    labels = np.full(graph.n_nodes, "", object)
    for file, nodes in having:
        rows = (nodes >= 0) & (labels[nodes] == "")
        labels[nodes[rows]] = file.labels(column)[rows]
    note = f"Found a label for {(labels != '').sum():,} of {len(labels):,} nodes."
    return replace(graph, labels=labels, notes=(*graph.notes, note))


def _with_notes(graph: Graph, file: str, notes: list[str]) -> Graph:
    return replace(graph, notes=(*graph.notes, *(f"{file}: {note}" for note in notes)))


def _unique(name: str, file: str, others: Sequence[Attribute | Similarity]) -> str:
    taken = {other.name for other in others}
    choices = (name, f"{name} ({file})", f"{name} ({len(others) + 1})")
    return next(choice for choice in choices if choice not in taken)
