"""Candidates: the open pairs worth scoring, found by scores far cheaper than the model's."""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.selection import largest, places
from pulink.kernels import kernel
from pulink.predictor.features import walks
from pulink.predictor.features.products import HUB
from pulink.predictor.features.walks import ALLOCATED, COMMON, DIFFUSED, SCALE, SHARE
from pulink.predictor.training.sampling import walk_graphs
from pulink.threads import Threads, in_parts

VOTERS = 30  # the nodes most like a node, whose neighbours become its candidates
POPULAR_SHARE = 0.15


def node_quotas(graph: Graph, budget: int) -> np.ndarray:
    """A node lacks links in proportion to its degree, but each deserves a few candidates."""
    return budget * (graph.degrees / graph.degrees.sum() + 1 / graph.n_nodes) / 2


def find_candidates(
    graph: Graph, quotas: np.ndarray, threads: Threads, voters: int = VOTERS
) -> np.ndarray:
    """Distinct open pairs in order: about quotas[u] that each node u chose."""
    graphs = walk_graphs(graph)
    quotas = quotas / len(graphs)
    walked, found = np.ceil(quotas * (1 - POPULAR_SHARE)).astype(np.int64), []
    for walk_graph in graphs:
        nearby = _nearby(graph, walk_graph, walked, voters, threads)
        unspent = quotas - np.bincount(nearby[:, 0], minlength=graph.n_nodes)
        found += [nearby, _popular(graph, np.diff(walk_graph.indptr), unspent)]
    if graph.directed:
        found += [pairs[:, ::-1] for pairs in (*found, graph.edges)]
    pairs = graph.pairs.distinct(np.concatenate(found))
    return pairs[graph.pairs.is_open(pairs)]


def _nearby(
    graph: Graph, walk_graph: sparse.csr_array, quotas: np.ndarray, voters: int, threads: Threads
) -> np.ndarray:
    # A quota is split between closing triangles and votes; bipartite graphs have no triangles.
    links, sides = graph.adjacency, graph.n_left or 0
    closing = 3 * quotas // 5 * (not sides)
    steps, known = (walk_graph.indptr, walk_graph.indices), (links.indptr, links.indices, sides)

    def search(sources: np.ndarray) -> np.ndarray:
        pairs = np.empty((quotas[sources].sum(), 2), np.int64)
        count = _search(*steps, *known, sources, closing, quotas, voters, pairs)
        return pairs[:count]

    return np.concatenate(threads.map(search, in_parts(np.arange(graph.n_nodes)), "Searching"))


def _popular(graph: Graph, degrees: np.ndarray, quotas: np.ndarray) -> np.ndarray:
    """Each node with its quota of the best-linked nodes that it could link to."""
    pairs = []
    for sources, targets in graph.pairs.sides:
        ranked = targets[np.argsort(-degrees[targets], kind="stable")]
        counts = np.minimum(np.ceil(quotas[sources]).astype(np.int64).clip(1), len(ranked))
        choosers = np.repeat(sources, counts)
        pairs.append(np.column_stack([choosers, ranked[places(choosers)]]))
    return np.concatenate(pairs)


@kernel()
def _search(
    indptr: np.ndarray,
    indices: np.ndarray,
    known_starts: np.ndarray,
    known: np.ndarray,
    n_left: int,
    sources: np.ndarray,
    closing: np.ndarray,
    quotas: np.ndarray,
    n_voters: int,
    pairs: np.ndarray,
) -> int:
    """Fill `pairs` with each source's best nodes two steps away, then with the best voted for."""
    n, count = len(indptr) - 1, 0
    table, flow, room, trail = walks.scratch(indptr)
    votes, ballot = np.zeros(n, np.float32), np.empty(n + 1, np.uint32)
    merits, cosines = np.empty(n, np.float32), np.empty(n, np.float32)
    for u in sources:
        linked = known[known_starts[u] : known_starts[u + 1]]
        near = walks.two_steps(indptr, indices, u, table, room)
        visited = walks.diffuse(indptr, indices, u, table, flow, trail)

        table[u, ALLOCATED] = 0
        for x in linked:
            table[x, ALLOCATED] = 0
        for i, x in enumerate(near):
            merits[i], cosines[i] = table[x, ALLOCATED], table[x, COMMON] * table[x, SCALE]
        closers = near[largest(merits[: len(near)], closing[u])]
        voters = near[largest(cosines[: len(near)], n_voters)]

        for x in visited:
            if closing[u] and table[x, COMMON]:  # it has had its turn, and would crowd the vote
                table[x, DIFFUSED] = 0
        voted = _vote(indptr, indices, table, voters, visited, votes, ballot)
        votes[u] = 0
        for x in linked:
            votes[x] = 0
        for v in closers:
            pairs[count, 0], pairs[count, 1], votes[v] = u, v, 0
            count += 1
        for i, v in enumerate(voted):
            merits[i], votes[v] = votes[v] * (not n_left or (u < n_left) != (v < n_left)), 0
        for i in largest(merits[: len(voted)], quotas[u] - len(closers)):
            pairs[count, 0], pairs[count, 1] = u, voted[i]
            count += 1
        walks.clear(table, near, visited, indices[indptr[u] : indptr[u + 1]])
    return count


@kernel()
def _vote(
    indptr: np.ndarray,
    indices: np.ndarray,
    table: np.ndarray,
    voters: np.ndarray,
    visited: np.ndarray,
    votes: np.ndarray,
    voted: np.ndarray,
) -> np.ndarray:
    """Add up votes for the voters' neighbours and from the diffusion; list who got any."""
    count, total = 0, 0.0
    for x in voters:
        total += np.float64(table[x, COMMON] * table[x, SCALE]) ** 4
    for x in voters:
        if indptr[x + 1] - indptr[x] <= HUB:
            weight = np.float64(table[x, COMMON] * table[x, SCALE]) ** 4 / total + 1e-12
            for v in indices[indptr[x] : indptr[x + 1]]:
                voted[count] = v
                count += votes[v] == 0
                votes[v] += weight
    for v in visited:
        voted[count] = v
        count += votes[v] == 0
        votes[v] += table[v, DIFFUSED] / table[v, SHARE] + 1e-12
    return voted[:count]
