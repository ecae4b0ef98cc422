"""The figures that summarise a network."""

from typing import Any

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel


def describe(graph: Graph) -> dict[str, Any]:
    """Counts, average degree, average clustering and degree assortativity, as in networkx.

    `nodes` and the averages cover the nodes that have an edge; `isolated` counts the rest.
    A figure that the graph leaves undefined is None.
    """
    linked = graph.degrees > 0
    nodes, edges = int(linked.sum()), len(graph.edges)
    return {
        "nodes": nodes,
        "edges": edges,
        "isolated": graph.n_nodes - nodes,
        "average_degree": 2 * edges / nodes if edges else None,
        "clustering": float(clustering(graph)[linked].mean()) if edges else None,
        "assortativity": _assortativity(graph) if edges else None,
    }


def clustering(graph: Graph) -> np.ndarray:
    degrees = graph.degrees
    return 2 * _triangles(graph.edges, degrees) / np.maximum(degrees * (degrees - 1), 1)


def _assortativity(graph: Graph) -> float | None:
    """The correlation of the degrees at the two ends of an edge."""
    ends = graph.degrees[graph.edges].astype(float)
    ends -= ends.mean()
    variance = np.square(ends).mean()
    return float((ends[:, 0] * ends[:, 1]).mean() / variance) if variance else None


@kernel()
def _triangles(edges: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """The triangles at each node. Edges point to the higher degree, so that hubs cost little."""
    n = len(degrees)
    first, second = edges[:, 0], edges[:, 1]
    tails = np.where(degrees[first] <= degrees[second], first, second)
    starts, order = group(tails, n)
    heads = (first + second - tails)[order].astype(np.uint32)
    triangles = np.zeros(n, np.int64)
    marked = np.zeros(n, np.uint8)
    for u in range(n):
        near = heads[starts[u] : starts[u + 1]]
        for v in near:
            marked[v] = 1
        for v in near:
            closed = 0
            for w in heads[starts[v] : starts[v + 1]]:
                if marked[w]:
                    closed += 1
                    triangles[w] += 1
            triangles[u] += closed
            triangles[v] += closed
        for v in near:
            marked[v] = 0
    return triangles
