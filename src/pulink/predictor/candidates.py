"""The unlinked pairs worth scoring: all of them if they are few, else each node's likeliest."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.neighbours import neighbour_scores
from pulink.kernels import kernel
from pulink.predictor import local
from pulink.threads import Threads, in_parts

ALL_PAIRS = 5_000_000
BUDGET = 3_000_000
FEWEST_PER_EDGE, MOST_PER_EDGE = 4, 1000
VOTERS = 30  # the nodes most like a node, whose neighbours become its candidates
POPULAR_SHARE = 0.1


def candidate_pairs(graph: Graph, threads: Threads, at_least: int = 0) -> np.ndarray:
    """Distinct unlinked pairs (u, v) in order, with `at_least` so many for each node if it can."""
    m, n = len(graph.edges), graph.n_nodes
    if graph.pairs.n_open <= min(ALL_PAIRS, MOST_PER_EDGE * m):
        return graph.pairs.all_open()
    budget = np.clip(BUDGET, FEWEST_PER_EDGE * m, MOST_PER_EDGE * m)
    # A node lacks links in proportion to its degree, but each deserves a few candidates.
    shares = budget * (graph.degrees / (4 * m) + 1 / (2 * n))
    walked = shares * (1 - POPULAR_SHARE)
    closing = np.ceil(walked * _closing_share(graph)).astype(np.int64)
    quotas = np.column_stack([closing, np.ceil(walked).astype(np.int64)])
    links = graph.adjacency

    def search(sources: np.ndarray) -> np.ndarray:
        pairs = np.empty((quotas[sources, 1].sum(), 2), np.int64)
        return pairs[: _nearby(links.indptr, links.indices, sources, quotas, pairs)]

    nearby = np.concatenate(threads.map(search, in_parts(np.arange(n)), "Searching"))
    unspent = np.ceil(shares).astype(np.int64) - np.bincount(nearby[:, 0], minlength=n)
    if at_least:  # with room for the node itself and for its neighbours
        unspent = np.maximum(unspent, at_least + 1 + graph.degrees)
    pairs = graph.pairs.distinct(np.concatenate([nearby, _popular(graph, unspent)]))
    return pairs[graph.pairs.is_open(pairs)]


def _closing_share(graph: Graph) -> float:
    """How much of a quota goes to pairs that would close a triangle: none if no edge does."""
    edges = graph.edges[:: 1 + len(graph.edges) // 10_000]
    return min(0.5, float(np.mean(neighbour_scores(graph, edges)["common_neighbours"] > 0)))


def _popular(graph: Graph, quotas: np.ndarray) -> np.ndarray:
    """Each node with its quota of the best-linked nodes that it could link to."""
    pairs = []
    for sources, targets in graph.pairs.sides:
        ranked = targets[np.argsort(-graph.degrees[targets], kind="stable")]
        counts = np.minimum(quotas[sources], len(ranked))
        places = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        pairs.append(np.column_stack([np.repeat(sources, counts), ranked[places]]))
    return np.concatenate(pairs)


@kernel()
def _nearby(
    indptr: np.ndarray,
    indices: np.ndarray,
    sources: np.ndarray,
    quotas: np.ndarray,
    pairs: np.ndarray,
) -> int:
    """Fill `pairs` with each source's best nodes two steps away, then with the best voted for."""
    n, count = len(indptr) - 1, 0
    degrees, table, flow, near, wet = local.scratch(indptr)
    values, voted = np.zeros(n, np.float32), np.empty(n + 1, np.uint32)
    of_node = np.empty(local.N_NODE_COLUMNS, np.float32)
    for u in sources:
        first, neighbours = count, indices[indptr[u] : indptr[u + 1]]
        close = near[: local.two_steps(indptr, indices, u, table, near)]
        local.liken(indptr, indices, degrees, u, table, close, of_node)
        reached = wet[: local.diffuse(indptr, indices, degrees, u, table, flow, wet)]

        for x in close:  # resource allocation, for the nodes that are not linked yet
            values[x] = table[x, local.WALKS_3] * degrees[x] * (table[x, local.SHARED] == 0)
        values[u] = 0
        for v in _best(close, values, quotas[u, 0]):
            pairs[count, 0], pairs[count, 1] = u, v
            count += 1
        for x in close:
            values[x] = table[x, local.LIKENESS]
        voters = _best(close, values, VOTERS)
        for x in close:
            values[x] = 0

        n_voted = _vote(indptr, indices, table, voters, reached, values, voted)
        for v in voted[:n_voted]:
            barred = not quotas[u, 0] and table[v, local.LIKENESS] > 0
            values[v] *= not (barred or v == u or table[v, local.SHARED] > 0)
        for i in range(first, count):
            values[pairs[i, 1]] = 0
        for v in _best(voted[:n_voted], values, quotas[u, 1] - (count - first)):
            pairs[count, 0], pairs[count, 1] = u, v
            count += 1
        for v in voted[:n_voted]:
            values[v] = 0
        local.clear(table, close, reached, neighbours)
    return count


@kernel()
def _vote(
    indptr: np.ndarray,
    indices: np.ndarray,
    table: np.ndarray,
    voters: np.ndarray,
    reached: np.ndarray,
    votes: np.ndarray,
    voted: np.ndarray,
) -> int:
    """Add up votes for the voters' neighbours and from the diffusion; list who got any."""
    count = 0
    for x in voters:
        if indptr[x + 1] - indptr[x] <= local.HUB:
            for v in indices[indptr[x] : indptr[x + 1]]:
                voted[count] = v
                count += votes[v] == 0
                votes[v] += table[x, local.PEERS]
    for v in reached:
        voted[count] = v
        count += votes[v] == 0
        votes[v] += table[v, local.DIFFUSION] * (indptr[v + 1] - indptr[v]) + 1e-12
    return count


@kernel()
def _best(nodes: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Move up to `count` nodes of the highest positive values to the front, and return them.

    This is quickselect; numba's own takes many seconds to compile.
    """
    positive = 0
    for i in range(len(nodes)):
        if values[nodes[i]] > 0:
            nodes[positive], nodes[i] = nodes[i], nodes[positive]
            positive += 1
    low, high = 0, positive - 1
    while low < count <= high:
        pivot, i, j = values[nodes[(low + high) // 2]], low, high
        while i <= j:
            while values[nodes[i]] > pivot:
                i += 1
            while values[nodes[j]] < pivot:
                j -= 1
            if i <= j:
                nodes[i], nodes[j] = nodes[j], nodes[i]
                i, j = i + 1, j - 1
        low, high = (low, j) if count <= j else (i, high)
    return nodes[: min(count, positive)]
