"""Joining node tables and similarities to a graph."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pulink.config.reading import Column, TableOptions, as_list
from pulink.graph.data import Attribute, Similarity
from pulink.graph.graph import Graph
from pulink.io.nodes.attributes import read_attributes
from pulink.io.nodes.matching import Match, match_ids
from pulink.io.nodes.renumbering import reindex_rows, reindex_square, with_new_nodes
from pulink.io.nodes.roles import NONE, feature_columns, label_columns, refuse_unfound, unfound
from pulink.io.nodes.similarities import SimilarityTable, read_similarity
from pulink.io.nodes.tables import NodeTable, network_node_table, read_node_table


def with_node_data(
    graph: Graph,
    *,
    nodes: Any = None,
    similarity: Any = None,
    label: Column | Sequence[Column] | None = None,
    features: Column | Sequence[Column] | None = None,
    encoding: str | None = None,
    own: Callable[[], Any] | None = None,
    usual_side: int | None = None,
) -> Graph:
    """`graph` with the data in these sources, and with the nodes that only they name.

    Args:
        nodes: A node table, as a path, a DataFrame or a networkx graph; or a list of them.
        similarity: A square matrix or a list of scored pairs; or a list of them.
        label: The column with the nodes' names, or one for each table.
        features: The columns to learn from, or "none". By default, all but the ids and the label.
        encoding: That of any file which is not UTF-8.
        own: Gives the network's node attributes as a DataFrame, for a column that no table has.
        usual_side: The side, 0 or 1, of a file whose ids fit both and whose names say nothing.
    """
    options, labels, chosen = TableOptions(encoding=encoding), as_list(label), as_list(features)
    asked = [column for column in labels + chosen if column != NONE]
    files = [read_node_table(source, graph, options, asked) for source in as_list(nodes)]
    matrices = [read_similarity(source, graph, options) for source in as_list(similarity)]
    wanted = [None if features is None else chosen] * len(files)
    if unfound([file.table for file in files], asked) and own and (frame := own()) is not None:
        files.append(network_node_table(frame, "the network", graph))
        wanted.append(chosen)
    tables = [file.table for file in files]
    refuse_unfound(tables, labels, "--label")
    refuse_unfound(tables, chosen, "--features")

    sources: list[NodeTable | SimilarityTable] = [*files, *matrices]
    matches = [match_ids(source.ids, source.origin, graph, usual_side) for source in sources]
    graph = with_new_nodes(graph, matches) if matches else graph
    if labels:
        graph = replace(graph, labels=np.full(graph.n_nodes, "", object))
    for arguments in zip(files, matches, label_columns(tables, labels), wanted, strict=False):
        graph = _with_table(graph, *arguments)
    for matrix, match in zip(matrices, matches[len(files) :], strict=True):
        graph = _with_similarity(graph, matrix, match)
    if labels and graph.labels is not None:
        note = f"Found a label for {(graph.labels != '').sum():,} of {graph.n_nodes:,} nodes."
        graph = replace(graph, notes=(*graph.notes, note))
    return graph


def _with_table(
    graph: Graph, file: NodeTable, match: Match, label: int | None, features: list[Column] | None
) -> Graph:
    table, nodes = file.table, match.numbers(graph)
    if features is None:
        columns = [index for index in file.columns if index != label]
    else:
        columns = [index for index in feature_columns(table, features) if index != file.key]
    attributes, roles = read_attributes(table, columns, chosen=features is not None)
    graph = _with_attributes(graph, attributes, nodes, file.origin.name)
    if file.key is not None:
        roles[file.key] = "id"
    if label is not None:
        graph = _with_labels(graph, file.ids, file.labels(label), nodes)
        roles[label] = f"label and {roles[label]}" if label in roles else "label"
    return _with_notes(graph, table.describe(roles), file.origin.name, [*file.notes, *match.notes])


def _with_similarity(graph: Graph, file: SimilarityTable, match: Match) -> Graph:
    name = _unique(Path(file.origin.name).stem, file.origin.name, graph.similarities)
    values = reindex_square(file.values, match.numbers(graph), graph.n_nodes)
    graph = replace(graph, similarities=(*graph.similarities, Similarity(name, values)))
    return _with_notes(graph, file.roles, file.origin.name, [*file.notes, *match.notes])


def _with_attributes(graph: Graph, found: list[Attribute], nodes: np.ndarray, file: str) -> Graph:
    attributes = list(graph.attributes)
    for one in found:
        values = reindex_rows(one.values, nodes, graph.n_nodes)
        attributes.append(Attribute(_unique(one.name, file, attributes), one.kind, values))
    return replace(graph, attributes=tuple(attributes))


def _with_labels(graph: Graph, ids: pa.Array, texts: np.ndarray, nodes: np.ndarray) -> Graph:
    """Where several tables name a node, the first one counts."""
    assert graph.labels is not None
    labels = graph.labels.copy()
    rows = (nodes >= 0) & (labels[nodes] == "")
    labels[nodes[rows]] = texts[rows]
    related = graph.related and graph.related.labelled(np.asarray(ids)[nodes < 0], texts[nodes < 0])
    return replace(graph, labels=labels, related=related)


def _with_notes(graph: Graph, roles: str, file: str, notes: list[str]) -> Graph:
    return replace(graph, notes=(*graph.notes, roles, *(f"{file}: {note}" for note in notes)))


def _unique(name: str, file: str, others: Sequence[Attribute | Similarity]) -> str:
    taken = {other.name for other in others}
    choices = (name, f"{name} ({file})", f"{name} ({len(others) + 1})")
    return next(choice for choice in choices if choice not in taken)
