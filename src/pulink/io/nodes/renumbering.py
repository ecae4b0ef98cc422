"""Numbering a graph's nodes anew, to add or drop those that have no link."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.io.ids import number_ids
from pulink.io.nodes.matching import Match
from pulink.io.sides import side_ids


def with_new_nodes(graph: Graph, matches: list[Match]) -> Graph:
    """The graph with all nodes of `matches`, numbered in the order of their ids."""
    sides: list[np.ndarray] = []
    places = []
    for side, old in enumerate(side_ids(graph)):
        ids, numbers = number_ids(old, *(m.ids.filter(pa.array(m.sides == side)) for m in matches))
        places.append(numbers[: len(old)] + sum(map(len, sides)))
        sides.append(ids)
    ids, moved = np.concatenate(sides), np.concatenate(places)
    if len(ids) == graph.n_nodes:
        return graph
    if (np.diff(moved) < 0).any():
        # A graph built by hand may have any order. Keep it, so that the edges stay sorted.
        ids[np.sort(moved)], moved = graph.ids, np.sort(moved)
    return renumbered(graph, moved, ids, None if graph.n_left is None else len(sides[0]))


def renumbered(graph: Graph, moved: np.ndarray, ids: np.ndarray, n_left: int | None) -> Graph:
    """The graph over `ids`, with node i at `moved[i]`. A node without a link may go, as -1."""
    n, non_links, labels = len(ids), moved[graph.non_links], None
    if graph.labels is not None:
        labels = np.full(n, "", object)
        labels[moved[moved >= 0]] = graph.labels[moved >= 0]
    return replace(
        graph,
        ids=ids,
        edges=moved[graph.edges],
        n_left=n_left,
        non_links=non_links[(non_links >= 0).all(axis=1)],
        attributes=tuple(
            replace(a, values=reindex_rows(a.values, moved, n)) for a in graph.attributes
        ),
        similarities=tuple(
            replace(s, values=reindex_square(s.values, moved, n)) for s in graph.similarities
        ),
        labels=labels,
        related=graph.related and graph.related.renumbered(moved, n),
    )


def reindex_rows(
    values: np.ndarray | sparse.csr_array, nodes: np.ndarray, n: int
) -> np.ndarray | sparse.csr_array:
    """A matrix of `n` rows, with row i of `values` at `nodes[i]` unless that is -1."""
    (rows,) = np.nonzero(nodes >= 0)
    if isinstance(values, np.ndarray):
        dense = np.full((n, values.shape[1]), np.nan, values.dtype)
        dense[nodes[rows]] = values[rows]
        return dense
    places = (nodes[rows].astype(np.int32), rows.astype(np.int32))
    matrix = sparse.csr_array((np.ones(len(rows), values.dtype), places), (n, len(nodes))) @ values
    matrix.sort_indices()
    return matrix


def reindex_square(values: sparse.csr_array, nodes: np.ndarray, n: int) -> sparse.csr_array:
    """`reindex_rows` for both the rows and the columns of a symmetric matrix."""
    return reindex_rows(sparse.csr_array(reindex_rows(values, nodes, n).T), nodes, n)
