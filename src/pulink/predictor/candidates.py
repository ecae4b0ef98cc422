"""The unlinked pairs worth scoring: all of them if they are few, else each node's likeliest."""

import numpy as np

from pulink.evaluation.pairs import all_non_edges, count_non_edges
from pulink.graph.graph import Graph
from pulink.kernels import kernel
from pulink.predictor import local
from pulink.predictor.sampling import are_open
from pulink.predictor.threads import Threads, in_parts

ALL_PAIRS = 5_000_000
BUDGET = 2_000_000
FEWEST_PER_EDGE, MOST_PER_EDGE = 4, 1000
VOTERS = 30  # the nodes most like a node, whose neighbours become its candidates
POPULAR_SHARE = 0.2


def candidate_pairs(graph: Graph, threads: Threads, at_least: int = 0) -> np.ndarray:
    """Distinct unlinked pairs (u, v) in order, with `at_least` so many for each node if it can."""
    m, n = len(graph.edges), graph.n_nodes
    if count_non_edges(graph) <= min(ALL_PAIRS, MOST_PER_EDGE * m):
        return all_non_edges(graph)
    budget = np.clip(BUDGET, FEWEST_PER_EDGE * m, MOST_PER_EDGE * m)
    # A node lacks links in proportion to its degree, but each deserves a few candidates.
    shares = budget * (graph.degrees / (4 * m) + 1 / (2 * n))
    lists = 2 if graph.n_left is None else 1
    quotas = np.ceil(shares * (1 - POPULAR_SHARE) / lists).astype(np.int64)
    indptr, indices = graph.adjacency.indptr, graph.adjacency.indices
    found = threads.map(
        lambda part: _nearby(indptr, indices, part, quotas, graph.n_left is None),
        in_parts(np.arange(n)),
        "Searching",
    )
    popular = np.maximum(np.ceil(shares * POPULAR_SHARE).astype(np.int64), at_least)
    pairs = np.concatenate([*found, _popular(graph, popular + graph.degrees * (at_least > 0) + 1)])
    keys = np.sort(np.minimum(*pairs.T) * n + np.maximum(*pairs.T))
    pairs = np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], n))
    return pairs[are_open(graph, pairs)]


def _popular(graph: Graph, quotas: np.ndarray) -> np.ndarray:
    """Each node with its quota of the best-linked nodes that it could link to."""
    nodes = np.arange(graph.n_nodes)
    sides = [nodes] if graph.n_left is None else np.split(nodes, [graph.n_left])
    pairs = []
    for sources, targets in zip(sides, sides[::-1], strict=True):
        ranked = targets[np.argsort(-graph.degrees[targets], kind="stable")]
        counts = np.minimum(quotas[sources], len(ranked))
        places = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        pairs.append(np.column_stack([np.repeat(sources, counts), ranked[places]]))
    return np.concatenate(pairs)


@kernel()
def _nearby(
    indptr: np.ndarray, indices: np.ndarray, sources: np.ndarray, quotas: np.ndarray, even: bool
) -> np.ndarray:
    """Each source with the best nodes two steps away, if `even`, and the best further ones."""
    n = len(indptr) - 1
    degrees = (indptr[1:] - indptr[:-1]).astype(np.float32)
    table, flow, near, wet = local.scratch(n)
    votes, voted = np.zeros(n, np.float32), np.empty(n + 1, np.uint32)
    of_node = np.empty(local.N_NODE_COLUMNS, np.float32)
    pairs, count = np.empty((2 * quotas[sources].sum(), 2), np.int64), 0
    for u in sources:
        neighbours = indices[indptr[u] : indptr[u + 1]]
        close = near[: local.two_steps(indptr, indices, u, table, near)]
        allocation = table[:, local.WALKS_3][close]
        local.liken(indptr, indices, degrees, u, table, close, of_node)
        reached = wet[: local.diffuse(indptr, indices, degrees, u, table, flow, wet)]

        n_voted = 0
        for x in _best(close, table[:, local.LIKENESS][close], VOTERS):
            if degrees[x] <= local.HUB:
                for v in indices[indptr[x] : indptr[x + 1]]:
                    voted[n_voted] = v
                    n_voted += votes[v] == 0
                    votes[v] += table[x, local.PEERS]
        for v in reached:
            voted[n_voted] = v
            n_voted += votes[v] == 0
            votes[v] += table[v, local.DIFFUSION] * degrees[v] + 1e-12
        further = voted[:n_voted]

        # Nodes that are linked already, or chosen already, get a value of 0.
        allocation *= (table[:, local.SHARED][close] == 0) & (close != u)
        chosen = _best(close, allocation, quotas[u] * even)
        votes[chosen] = 0
        votes[neighbours] = 0
        votes[u] = 0
        if not even:
            votes[close] = 0
        for v in np.concatenate((chosen, _best(further, votes[further], quotas[u]))):
            pairs[count, 0], pairs[count, 1] = u, v
            count += 1
        votes[further] = 0
        local.clear(table, close)
        local.clear(table, reached)
        local.clear(table, neighbours)
    return pairs[:count]


@kernel()
def _best(nodes: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the nodes with the highest values above 0."""
    if not 0 < count < len(nodes):
        return nodes[values > 0][:count]
    least = np.partition(values, len(values) - count)[len(values) - count]
    return np.concatenate((nodes[values > least], nodes[(values == least) & (values > 0)]))[:count]
