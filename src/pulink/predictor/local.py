"""What the short walks from one node say about another.

Each source spreads its evidence over the nodes near it once. A target then only sums what lies
on its own neighbours, so the cost follows the graph's paths of length two and never n squared.
"""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.threads import Threads, in_parts

HUB = 4000  # no walk passes through a node of higher degree: it says little and costs much
STEPS = 6  # of the diffusion
FAINT = 1e-3  # the diffusion stops where less than this would flow along an edge

# Columns for an ordered pair. The first three do not depend on its direction.
SHARED, WALKS_2, WALKS_3, COHESION, LIKENESS, PEERS, TWINS, DIFFUSION, BEST_LIKENESS = range(9)
N_PAIR_COLUMNS = 9
# Columns for a source.
CLUSTERING, NEAREST, CROWD, REACH = range(4)
N_NODE_COLUMNS = 4


def local_evidence(
    graph: Graph, pairs: np.ndarray, threads: Threads
) -> tuple[np.ndarray, np.ndarray]:
    """Arrays of shape (pairs, 2 directions, pair columns) and (nodes, node columns)."""
    ends = pairs.ravel()
    starts, order = group(ends, graph.n_nodes)
    of_pairs = np.empty((len(ends), N_PAIR_COLUMNS), np.float32)
    of_nodes = np.zeros((graph.n_nodes, N_NODE_COLUMNS), np.float32)
    sources = np.flatnonzero(np.diff(starts))
    indptr, indices = graph.adjacency.indptr, graph.adjacency.indices
    threads.map(
        lambda part: _gather(indptr, indices, part, starts, order, ends, of_pairs, of_nodes),
        in_parts(sources),
        "Walking",
    )
    return of_pairs.reshape(len(pairs), 2, N_PAIR_COLUMNS), of_nodes


@kernel()
def _gather(
    indptr: np.ndarray,
    indices: np.ndarray,
    sources: np.ndarray,
    starts: np.ndarray,
    order: np.ndarray,
    ends: np.ndarray,
    of_pairs: np.ndarray,
    of_nodes: np.ndarray,
) -> None:
    degrees, table, flow, near, wet = scratch(indptr)
    for u in sources:
        n_near = two_steps(indptr, indices, u, table, near)
        liken(indptr, indices, degrees, u, table, near[:n_near], of_nodes[u])
        n_wet = diffuse(indptr, indices, degrees, u, table, flow, wet)
        for slot in order[starts[u] : starts[u + 1]]:
            v = ends[slot ^ 1]
            # A hub's neighbours are sampled; the pair's other direction stays exact.
            stride = max(1, int(degrees[v] / max(degrees[u], HUB)))
            _sum_rows(table, indices, indptr[v], indptr[v + 1], stride, of_pairs, slot)
        clear(table, near[:n_near], wet[:n_wet], indices[indptr[u] : indptr[u + 1]])


@kernel()
def scratch(indptr: np.ndarray) -> tuple[np.ndarray, ...]:
    """The degrees, and room for a source's evidence, its flow and the nodes that they reach."""
    n = len(indptr) - 1
    degrees = np.empty(n, np.float32)
    for node in range(n):
        degrees[node] = indptr[node + 1] - indptr[node]
    near, wet = np.empty(n + 1, np.uint32), np.empty(STEPS * int(2 + 1 / FAINT), np.uint32)
    return degrees, np.zeros((n, BEST_LIKENESS), np.float32), np.zeros(n, np.float32), near, wet


@kernel()
def two_steps(
    indptr: np.ndarray, indices: np.ndarray, u: int, table: np.ndarray, near: np.ndarray
) -> int:
    """List in `near` the nodes two steps from u, with the count and the weight of those paths."""
    count = 0
    for w in indices[indptr[u] : indptr[u + 1]]:
        degree = indptr[w + 1] - indptr[w]
        if degree <= HUB:
            share = np.float32(1 / degree)
            for edge in range(np.uint32(indptr[w]), np.uint32(indptr[w + 1])):
                x = np.uint32(indices[edge])
                near[count] = x
                count += table[x, LIKENESS] == 0
                table[x, LIKENESS] += np.float32(1)
                table[x, WALKS_3] += share
    return count


@kernel()
def liken(
    indptr: np.ndarray,
    indices: np.ndarray,
    degrees: np.ndarray,
    u: int,
    table: np.ndarray,
    near: np.ndarray,
    of_node: np.ndarray,
) -> None:
    """Turn path counts into likeness to u, and into the votes of the nodes most like it."""
    one, two = np.float32(1), np.float32(2)
    table[u, LIKENESS] = 0
    triangles = 0.0
    for w in indices[indptr[u] : indptr[u + 1]]:
        triangles += table[w, LIKENESS]
    nearest = np.float32(1e-9)
    for x in near:
        table[x, WALKS_3] *= (degrees[x] <= HUB) / degrees[x]
        table[x, LIKENESS] /= np.sqrt((degrees[u] + two) * (degrees[x] + two))
        nearest = max(nearest, table[x, LIKENESS])
    peers = twins = np.float32(1e-9)
    for x in near:
        closeness = max(table[x, LIKENESS] / nearest, np.float32(0.01))  # no subnormal powers
        table[x, PEERS] = closeness**4
        table[x, TWINS] = closeness**16
        peers += table[x, PEERS]
        twins += table[x, TWINS]
    for x in near:
        table[x, PEERS] /= peers
        table[x, TWINS] /= twins
    for w in indices[indptr[u] : indptr[u + 1]]:
        table[w, SHARED] = one
        table[w, WALKS_2] = one / degrees[w]
        table[w, COHESION] = table[w, LIKENESS]
    of_node[CLUSTERING] = triangles / max(degrees[u] * (degrees[u] - one), one)
    of_node[NEAREST] = nearest
    of_node[CROWD] = twins
    of_node[REACH] = len(near)


@kernel()
def diffuse(
    indptr: np.ndarray,
    indices: np.ndarray,
    degrees: np.ndarray,
    u: int,
    table: np.ndarray,
    flow: np.ndarray,
    wet: np.ndarray,
) -> int:
    """Sum the steps of a random walk from u, dropping faint flows; list the nodes met in `wet`."""
    amounts = np.empty(len(wet), np.float32)
    wet[0], amounts[0] = u, 1 / max(degrees[u], 1)
    first, count = 0, 1
    for _ in range(STEPS):
        last = count
        for i in range(first, last):
            if amounts[i] >= FAINT:
                for edge in range(np.uint32(indptr[wet[i]]), np.uint32(indptr[wet[i] + 1])):
                    x = np.uint32(indices[edge])
                    wet[count] = x
                    count += flow[x] == 0
                    flow[x] += amounts[i]
        for i in range(last, count):
            x = wet[i]
            amounts[i] = flow[x] / degrees[x]
            table[x, DIFFUSION] += amounts[i]
            flow[x] = 0
        first = last
    return count


@kernel(forceinline=True)
def _sum_rows(
    table: np.ndarray,
    rows: np.ndarray,
    first: int,
    last: int,
    stride: int,
    sums: np.ndarray,
    slot: int,
) -> None:
    # Named sums stay in registers; this loop is most of the cost on a dense graph.
    a = b = c = d = e = f = g = h = best = np.float32(0)
    for i in range(first, last, stride):
        x = np.uint32(rows[np.uint32(i)])
        a, b, c, d = a + table[x, 0], b + table[x, 1], c + table[x, 2], d + table[x, 3]
        e, f, g, h = e + table[x, 4], f + table[x, 5], g + table[x, 6], h + table[x, 7]
        best = max(best, table[x, LIKENESS])
    for column, total in enumerate((a, b, c, d, e, f, g, h)):
        sums[slot, column] = total * stride
    sums[slot, BEST_LIKENESS] = best


@kernel()
def clear(table: np.ndarray, near: np.ndarray, wet: np.ndarray, neighbours: np.ndarray) -> None:
    for x in near:
        for column in range(BEST_LIKENESS):
            table[x, column] = 0
    for x in wet:
        table[x, DIFFUSION] = 0
    for x in neighbours:
        table[x, SHARED] = table[x, WALKS_2] = 0
