"""Scores from two nodes' degrees and shared neighbours."""

import numpy as np

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.grouping import by_hub
from pulink.kernels import kernel


def neighbour_scores(graph: Graph, pairs: np.ndarray) -> dict[str, np.ndarray]:
    """Five scores for each row of node numbers in `pairs`; (u, v) scores exactly as (v, u)."""
    pairs = np.ascontiguousarray(pairs, np.int64)
    if pairs.shape[1:] != (2,) or (
        pairs.size and (pairs.min() < 0 or pairs.max() >= graph.n_nodes)
    ):
        raise InputError(f"pairs must be rows of two node numbers from 0 to {graph.n_nodes - 1}")
    degrees = graph.degrees.astype(float)
    shared = np.maximum(degrees, 2)  # a neighbour of two nodes has at least this degree
    common, allocation, adamic_adar = _shared_neighbour_sums(
        graph.adjacency.indptr.astype(np.int64),
        graph.adjacency.indices.astype(np.uint32),
        np.column_stack([1 / shared, 1 / np.log(shared)]),
        *by_hub(pairs, graph.degrees),
    )
    first, second = degrees[pairs[:, 0]], degrees[pairs[:, 1]]
    return {
        "degree_product": first * second,
        "common_neighbours": common,
        "resource_allocation": allocation,
        "jaccard": common / np.maximum(first + second - common, 1),
        "adamic_adar": adamic_adar,
    }


@kernel()
def _shared_neighbour_sums(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    partners: np.ndarray,
) -> np.ndarray:
    """For each pair, the number of shared neighbours and the sums of their two weights.

    Pairs are taken hub by hub. A hub with many partners walks all its paths of length two once;
    any other looks through each partner's neighbours. Both add in the same order, so a score
    does not depend on which other pairs were asked for.
    """
    n = len(starts) - 1
    degrees = starts[1:] - starts[:-1]
    sums = np.zeros((3, len(rows)))
    reached = np.zeros((n, 3))
    marked = np.zeros(n, np.uint8)
    for hub in range(n):
        asked = range(bounds[hub], bounds[hub + 1])
        if not len(asked):
            continue
        near = neighbours[starts[hub] : starts[hub + 1]]
        paths = lookups = 0
        for w in near:
            paths += degrees[w]
        for i in asked:
            lookups += degrees[partners[i]]
        if n + paths < lookups:
            reached[:] = 0
            for w in near:
                first, second = weights[w, 0], weights[w, 1]
                for v in neighbours[starts[w] : starts[w + 1]]:
                    reached[v, 0] += 1
                    reached[v, 1] += first
                    reached[v, 2] += second
            for i in asked:
                for k in range(3):
                    sums[k, rows[i]] = reached[partners[i], k]
        else:
            for w in near:
                marked[w] = 1
            for i in asked:
                count = first = second = 0.0
                for w in neighbours[starts[partners[i]] : starts[partners[i] + 1]]:
                    if marked[w]:
                        count += 1
                        first += weights[w, 0]
                        second += weights[w, 1]
                if count:
                    sums[0, rows[i]], sums[1, rows[i]], sums[2, rows[i]] = count, first, second
            for w in near:
                marked[w] = 0
    return sums
