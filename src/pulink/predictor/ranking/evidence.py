"""Plain facts about a pair, which let a reader check why it ranks where it does."""

from typing import Any

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.sides import side_names
from pulink.io.tables.times import format_time
from pulink.kernels import kernel
from pulink.predictor.features.similarity import has_node_data, nearest_nodes
from pulink.predictor.ranking.named_paths import named_paths


def evidence(graph: Graph, pairs: np.ndarray) -> pd.DataFrame:
    """For unlinked pairs: their short paths and degrees, and what each kind of data shows."""
    links, order = graph.adjacency, np.argsort(pairs[:, 0], kind="stable")
    shared, paths, via = _paths(links.indptr, links.indices, pairs.astype(np.int64, "C"), order)

    def of_both(name: str, values: Any) -> dict[str, Any]:
        return {f"source_{name}": values[pairs[:, 0]], f"target_{name}": values[pairs[:, 1]]}

    columns = {"shared_neighbours": shared, **named(graph, "via", via), "paths_of_three": paths}
    columns |= of_both("degree", graph.degrees)
    if graph.weights is not None:
        totals = np.bincount(graph.edges.ravel(), graph.weights.repeat(2), graph.n_nodes)
        columns |= of_both("weight", totals)
    if graph.directed:
        columns["reverse_link"] = pd.array(graph.pairs.is_link(pairs[:, ::-1]), "boolean")
    if graph.events is not None:
        columns |= of_both("last_active", _last_active(graph))
    if has_node_data(graph):
        for end, nodes in zip(("source", "target"), stand_ins(graph, pairs), strict=True):
            columns |= named(graph, f"similar_to_{end}", nodes)
    if graph.related is not None:
        columns["path"] = pd.array(named_paths(graph, pairs, shown_names(graph)), str)
    return pd.DataFrame(columns)


def named(graph: Graph, column: str, nodes: np.ndarray) -> dict[str, Any]:
    """A column of ids and, if the graph has labels, one of names. Node -1 is an empty cell."""
    texts = {column: graph.ids, f"{column}_label": graph.labels}
    return {
        name: pd.array(values, str).take(nodes, allow_fill=True)
        for name, values in texts.items()
        if values is not None
    }


def shown_names(graph: Graph) -> np.ndarray:
    """Each node's label, or else its id."""
    if graph.labels is None:
        return graph.ids
    return np.where(graph.labels == "", graph.ids, graph.labels)


def listed_pairs(graph: Graph, links: pd.DataFrame) -> np.ndarray:
    """The node numbers of scored rows of links.csv."""
    split = graph.n_left or 0
    turned = np.zeros(len(links), bool)
    if split:
        turned = (links["source_side"] == side_names(graph)[1]).to_numpy(bool)
    ends = links[["source", "target"]].to_numpy(object, copy=True)
    ends[turned] = ends[turned, ::-1]
    left, right = pd.Index(graph.ids[: graph.n_left]), pd.Index(graph.ids[split:])
    pairs = np.column_stack([left.get_indexer(ends[:, 0]), split + right.get_indexer(ends[:, 1])])
    pairs[turned] = pairs[turned, ::-1]
    return pairs


def stand_ins(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    """Two rows: the node most like each source that links to its target, and the other way round.

    Where none of the nearest nodes has the link, the entry is -1.
    """
    found = np.full((2, len(pairs)), -1)
    if not has_node_data(graph):
        return found
    for end, ends in enumerate(pairs.T):
        distinct, nodes = np.unique(ends, return_inverse=True)
        nearest = nearest_nodes(graph)[distinct]
        counts = np.diff(nearest.indptr)
        best_first = nearest.indices[np.lexsort([-nearest.data, distinct.repeat(counts)])]
        for place in range(counts.max(initial=0)):
            (rows,) = np.nonzero((found[end] < 0) & (place < counts[nodes]))
            swapped = pairs[rows]
            swapped[:, end] = best_first[nearest.indptr[nodes[rows]] + place]
            linked = graph.pairs.is_link(swapped)
            found[end, rows[linked]] = swapped[linked, end]
    return found


def _last_active(graph: Graph) -> Any:
    """The time of each node's last event: a date, or a number in the user's unit."""
    assert graph.events is not None
    events, last = graph.events, np.full(graph.n_nodes, np.nan)
    for nodes in graph.edges[events.edge].T:
        np.fmax.at(last, nodes, events.time)
    if not events.dated:
        return pd.array(last, "Float64").astype("Float64" if (events.time % 1).any() else "Int64")
    return pd.Series(last).map(lambda time: format_time(time, True), "ignore").astype("str").array


@kernel()
def _paths(
    indptr: np.ndarray, indices: np.ndarray, pairs: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Rows of path counts, and of the shared neighbour of lowest degree, or -1."""
    degrees = indptr[1:] - indptr[:-1]
    found = np.zeros((3, len(pairs)), np.int64)
    two_steps, adjacent = np.zeros(len(degrees), np.int64), np.zeros(len(degrees), np.int64)

    def mark(u: int, sign: int) -> None:
        for w in indices[indptr[u] : indptr[u + 1]]:
            adjacent[w] += sign
            for x in indices[indptr[w] : indptr[w + 1]]:
                two_steps[x] += sign

    marked = -1
    for row in order:
        u, v, via = pairs[row, 0], pairs[row, 1], -1
        if u != marked:
            if marked >= 0:
                mark(marked, -1)
            mark(u, 1)
            marked = u
        for x in indices[indptr[v] : indptr[v + 1]]:
            found[1, row] += two_steps[x]
            if adjacent[x] and (via < 0 or degrees[x] < degrees[via]):
                via = x
        if adjacent[v]:  # by the reverse link, and a walk along that is no path
            found[1, row] -= degrees[u] + degrees[v] - 1
        found[0, row], found[2, row] = two_steps[v], via
    return found
