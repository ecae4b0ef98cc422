"""Scores from longer paths: personalised PageRank, and paths of length three (L3).

L3(u, v) is the sum over paths u - a - b - v of 1 / sqrt(degree(a) degree(b)) (Kovács et al.,
2019). PageRank p_u(v) is the share of its time that a random walk spends at v, if at each step it
returns to u with a chance of 0.15. The score is p_u(v) + p_v(u).

Walks of up to three steps are counted in full. Longer ones are pushed on (Andersen, Chung and
Lang, 2006) until their flow is faint, and what is left is spread over u's component by degree.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from pulink.graph.graph import Graph
from pulink.graph.grouping import by_hub
from pulink.kernels import kernel
from pulink.threads import Threads, in_parts

DAMPING = 0.85
FAINT = (2e-5, 1e-3)  # the least flow along an edge, in small and in very large networks
FAINT_PER_NODE = 5e-9  # in between, it grows with the network, which keeps the work level
MOST_NEIGHBOURS = (
    10_000  # a walk through a node of higher degree goes on to an even sample of its neighbours
)
PATHS, WAITING, PASSED, ENOUGH = range(4)  # a node's L3 weight, its flows, and the flow to go on


def path_scores(graph: Graph, pairs: np.ndarray, threads: Threads) -> dict[str, np.ndarray]:
    """Both scores of pairs of different nodes. They do not depend on which others are asked."""
    pairs, degrees = np.asarray(pairs, np.int64), graph.degrees
    starts, neighbours = graph.adjacency.indptr.astype(np.int64), graph.adjacency.indices
    bounds, rows, partners = by_hub(pairs, degrees)
    faint = np.clip(FAINT_PER_NODE * graph.n_nodes, *FAINT)
    sums = np.zeros((3, len(pairs)))
    threads.map(
        lambda hubs: _walk(starts, neighbours, faint, hubs, bounds, rows, partners, sums),
        in_parts(np.flatnonzero((np.diff(bounds) > 0) & (degrees > 0))),
        "Baselines",
    )
    paths, near, left_over = sums
    # In a symmetric matrix the strong components are the components, and need no transpose.
    component = connected_components(graph.adjacency, connection="strong")[1]
    first, second = component[pairs.T]
    volume = np.maximum(np.bincount(component, degrees), 1)[first]
    by_degree = near + DAMPING**2 * left_over * (first == second) / volume  # p_u(v) / degree(v)
    return {"personalised_pagerank": by_degree * degrees[pairs].sum(axis=1), "l3": paths}


@kernel()
def _walk(
    starts: np.ndarray,
    neighbours: np.ndarray,
    faint: float,
    hubs: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    partners: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Spread out from each hub once, and take each partner's last step from its own side."""
    n = len(starts) - 1
    table = np.zeros((n, 4), np.float32)
    for node in range(n):
        table[node, ENOUGH] = faint * (starts[node + 1] - starts[node])
    met = np.empty(n + 1, np.uint32)
    queue = np.empty(int(2 / (faint * (1 - DAMPING))), np.uint32)  # each push uses up some flow
    for u in hubs:
        count = _two_steps(starts, neighbours, u, table, met)
        count = _push(starts, neighbours, table, met, count, queue)
        left_over = 0.0
        for x in met[:count]:
            share = np.float32(faint) / table[x, ENOUGH]  # 1 / degree
            left_over += table[x, WAITING]
            table[x, PATHS] *= np.sqrt(share)
            table[x, PASSED] = (table[x, PASSED] + table[x, WAITING]) * share
        for i in range(bounds[u], bounds[u + 1]):
            near = neighbours[starts[partners[i]] : starts[partners[i] + 1]]
            paths = flow = 0.0
            for x in near:
                paths += table[np.uint32(x), PATHS]
                flow += table[np.uint32(x), PASSED]
            sums[0, rows[i]], sums[2, rows[i]] = paths, left_over
            sums[1, rows[i]] = DAMPING * (1 - DAMPING) * flow / max(len(near), 1)
        for x in met[:count]:
            table[x, PATHS] = table[x, WAITING] = table[x, PASSED] = 0


@kernel()
def _two_steps(
    starts: np.ndarray, neighbours: np.ndarray, u: int, table: np.ndarray, met: np.ndarray
) -> int:
    """Enter the walks of up to two steps from u in `table`. Count and list the nodes `met`."""
    near = neighbours[starts[u] : starts[u + 1]]
    met[0], table[u, PASSED], count = u, 1, 1
    for a in near:
        met[count], table[a, PASSED] = a, DAMPING / len(near)
        count += 1
    for a in near:
        degree = starts[a + 1] - starts[a]
        stride = 1 + (degree - 1) // MOST_NEIGHBOURS
        weight = np.float32(stride / np.sqrt(degree))
        flow = np.float32(stride * DAMPING**2 / (len(near) * degree))
        for edge in range(starts[a] + u % stride, starts[a + 1], stride):
            b = np.uint32(neighbours[np.uint64(edge)])
            met[np.uint64(count)] = b
            count += table[b, WAITING] + table[b, PASSED] == 0
            table[b, PATHS] += weight
            table[b, WAITING] += flow
    return count


@kernel()
def _push(
    starts: np.ndarray,
    neighbours: np.ndarray,
    table: np.ndarray,
    met: np.ndarray,
    count: int,
    queue: np.ndarray,
) -> int:
    """Pass waiting flow on from each node that has enough of it. Return the new count of `met`."""
    head = tail = 0
    for x in met[:count]:
        queue[tail] = x
        tail += table[x, WAITING] >= table[x, ENOUGH]
    while head < tail:
        w = queue[head]
        head += 1
        flow = np.float32(DAMPING * table[w, WAITING] / (starts[w + 1] - starts[w]))
        table[w, PASSED] += table[w, WAITING]
        table[w, WAITING] = 0
        for edge in range(np.uint64(starts[w]), np.uint64(starts[w + 1])):
            x = np.uint32(neighbours[edge])
            before = table[x, WAITING]
            met[np.uint64(count)] = queue[np.uint64(tail)] = x
            count += before + table[x, PASSED] == 0
            tail += (before < table[x, ENOUGH]) & (table[x, ENOUGH] <= before + flow)
            table[x, WAITING] = before + flow
    return count
