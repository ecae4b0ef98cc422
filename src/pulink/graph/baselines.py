"""Link-prediction scores that need no training. Each takes rows of two node numbers."""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.graph.neighbours import neighbour_scores
from pulink.graph.paths import path_scores
from pulink.graph.selection import first_of_each
from pulink.kernels import kernel
from pulink.threads import Threads

MEMORY = 0.05  # the share of all links that arrive while an event's weight falls to 1 / e
VOTERS = 5


def classical_scores(
    graph: Graph, pairs: np.ndarray, threads: Threads | None = None
) -> dict[str, np.ndarray]:
    """Seven scores from the bare links; (u, v) scores exactly as (v, u)."""
    return neighbour_scores(graph, pairs) | path_scores(graph, pairs, threads or Threads())


def direction_scores(graph: Graph, pairs: np.ndarray) -> dict[str, np.ndarray]:
    """The links out of u times the links into v; and whether v links to u, then that product."""
    sent, received = (np.bincount(ends, minlength=graph.n_nodes) for ends in graph.edges.T)
    product = sent[pairs[:, 0]] * received[pairs[:, 1]].astype(float)
    returned = graph.pairs.is_link(pairs[:, ::-1]) + product / (1 + product)
    return {"out_in_degree_product": product, "reciprocity": returned}


def recency_scores(graph: Graph, pairs: np.ndarray) -> dict[str, np.ndarray]:
    """The degree product and resource allocation, with links that fade as new ones arrive."""
    assert graph.events is not None
    recent = np.zeros(len(graph.edges))
    np.maximum.at(recent, graph.events.edge, np.exp(-ages(graph, graph.events.time) / MEMORY))
    weights = graph.matrix(recent)
    strengths = weights.sum(axis=1, dtype=float)
    shares = weights @ sparse.diags_array(1 / np.maximum(graph.degrees, 1))
    return {
        "recent_degree_product": strengths[pairs].prod(axis=1),
        "recent_resource_allocation": row_products(weights, shares, pairs),
    }


def ages(graph: Graph, times: np.ndarray) -> np.ndarray:
    """For each time, the share of all links that are newer. So busy and quiet years weigh alike."""
    return 1 - np.sort(graph.first_times).searchsorted(times, "right") / len(graph.edges)


def similar_nodes_vote(graph: Graph, nearest: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """The share of u's five most similar nodes that link to v, by similarity, plus the reverse.

    Row u of `nearest` holds how similar other nodes are to u. Nodes without a link do not vote.
    """
    entries = nearest.tocoo()
    voters = np.flatnonzero((graph.degrees[entries.col] > 0) & (entries.data > 0))
    voters = voters[first_of_each(entries.row[voters], VOTERS, -entries.data[voters])]
    rows, values = entries.row[voters], entries.data[voters]
    shares = values / np.bincount(rows, values)[rows]
    votes = sparse.csr_array((shares, (rows, entries.col[voters])), shape=nearest.shape)
    onto_first = row_products(graph.adjacency, votes, pairs)
    return onto_first + row_products(graph.adjacency, votes, pairs[:, ::-1])


def row_products(left: sparse.csr_array, right: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """The dot product of row u of `left` and row v of `right`, for each pair (u, v)."""
    first, second = np.ascontiguousarray(pairs.T, np.int64)
    arrays = [(m.indptr.astype(np.int64), m.indices, m.data.astype(float)) for m in (left, right)]
    return _row_products(*arrays, *group(first, left.shape[0]), second, left.shape[1])


@kernel()
def _row_products(
    left: tuple, right: tuple, bounds: np.ndarray, rows: np.ndarray, second: np.ndarray, width: int
) -> np.ndarray:
    starts, columns, values = left
    other_starts, other_columns, other_values = right
    products, dense = np.zeros(len(rows)), np.zeros(width)
    for u in range(len(bounds) - 1):
        for i in range(starts[u], starts[u + 1]):
            dense[columns[i]] = values[i]
        for row in rows[bounds[u] : bounds[u + 1]]:
            for i in range(other_starts[second[row]], other_starts[second[row] + 1]):
                products[row] += dense[other_columns[i]] * other_values[i]
        for i in range(starts[u], starts[u + 1]):
            dense[columns[i]] = 0
    return products
