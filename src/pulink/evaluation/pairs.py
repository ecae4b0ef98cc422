"""The node pairs that are not linked: all of them, or a uniform sample."""

import numpy as np

from pulink.graph.graph import Graph


def count_non_edges(graph: Graph) -> int:
    return int(_row_starts(graph)[-1]) - len(graph.edges)


def all_non_edges(graph: Graph) -> np.ndarray:
    """Every unlinked pair (u, v) with u < v, in order; across the sides of a bipartite graph."""
    return _nth_non_edges(graph, np.arange(count_non_edges(graph)))


def sample_non_edges(graph: Graph, count: int, rng: np.random.Generator) -> np.ndarray:
    """`count` distinct unlinked pairs in order, or all of them if there are fewer."""
    available = count_non_edges(graph)
    chosen = rng.choice(available, min(count, available), replace=False, shuffle=False)
    return _nth_non_edges(graph, np.sort(chosen))


def _first_partners(graph: Graph) -> np.ndarray:
    """For each node u that can start a pair, the lowest v that can end it."""
    if graph.n_left is None:
        return np.arange(1, graph.n_nodes + 1)
    return np.full(graph.n_left, graph.n_left)


def _row_starts(graph: Graph) -> np.ndarray:
    """Pairs are numbered row by row. This is each row's first number, then the total."""
    return np.concatenate([[0], np.cumsum(graph.n_nodes - _first_partners(graph))])


def _nth_non_edges(graph: Graph, nth: np.ndarray) -> np.ndarray:
    starts, partners = _row_starts(graph), _first_partners(graph)
    u, v = graph.edges.T
    non_edges_before = starts[u] + v - partners[u] - np.arange(len(u))
    numbers = nth + np.searchsorted(non_edges_before, nth, side="right")
    rows = np.searchsorted(starts, numbers, side="right") - 1
    return np.column_stack([rows, numbers - starts[rows] + partners[rows]])
