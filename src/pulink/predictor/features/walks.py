"""Short walks from one node at a time, into scratch arrays that the next node reuses.

The cost follows the graph's paths of two steps, and never n squared.
"""

import numpy as np

from pulink.kernels import kernel
from pulink.predictor.features.products import HUB

STEPS = 6  # of the diffusion
FAINT = 1e-3  # the diffusion stops where less than this would flow along an edge

# Columns of the table for a source u, which has a row for each node x.
COMMON = 0  # the number of paths u - w - x
ALLOCATED = 1  # resource allocation: the sum of 1 / k(w) over those paths
DIFFUSED = 2  # the chances that a random walk from u is at x, summed over STEPS, over k(x)
ADJACENT = 3  # A[u, x]
SHARE = 4  # 1 / k(x)
SCALE = 5  # 1 / sqrt(k(x) + 2). Salton's cosine is COMMON times the SCALE of both nodes
WIDTH = 6


@kernel()
def scratch(starts: np.ndarray) -> tuple[np.ndarray, ...]:
    """The table, and room for `flow` and for the lists of nodes that walks reach."""
    n = len(starts) - 1
    table = np.zeros((n, WIDTH), np.float32)
    for x in range(n):
        degree = starts[x + 1] - starts[x]
        table[x, SHARE], table[x, SCALE] = 1 / max(degree, 1), 1 / np.sqrt(degree + 2)
    near, visited = np.empty(n + 1, np.uint32), np.empty(STEPS * int(2 + 1 / FAINT), np.uint32)
    return table, np.zeros(n, np.float32), near, visited


@kernel()
def two_steps(
    starts: np.ndarray, neighbours: np.ndarray, u: int, table: np.ndarray, near: np.ndarray
) -> np.ndarray:
    """Fill in COMMON, ALLOCATED and ADJACENT, and return a list that holds all nodes reached."""
    middles, steps, count = neighbours[starts[u] : starts[u + 1]], 0, 0
    for w in middles:
        table[w, ADJACENT] = 1
        steps += starts[w + 1] - starts[w]
    crowded = steps > 4 * len(table)  # then listing every node is cheaper than noting each
    for w in middles:
        if starts[w + 1] - starts[w] <= HUB:
            share = table[w, SHARE]
            for edge in range(np.uint32(starts[w]), np.uint32(starts[w + 1])):
                x = np.uint32(neighbours[edge])
                if not crowded:
                    near[count] = x
                    count += table[x, COMMON] == 0
                table[x, COMMON] += np.float32(1)
                table[x, ALLOCATED] += share
    if crowded:
        count = len(table)
        for node in range(count):
            near[node] = node
    table[u, COMMON] = 0
    return near[:count]


@kernel()
def diffuse(
    starts: np.ndarray,
    neighbours: np.ndarray,
    u: int,
    table: np.ndarray,
    flow: np.ndarray,
    visited: np.ndarray,
) -> np.ndarray:
    """Fill in DIFFUSED, dropping faint flows, and return the nodes met."""
    amounts = np.empty(len(visited), np.float32)
    visited[0], amounts[0] = u, table[u, SHARE]
    first, count = 0, 1
    for _ in range(STEPS):
        last = count
        for i in range(first, last):
            if amounts[i] >= FAINT:
                for edge in range(np.uint32(starts[visited[i]]), np.uint32(starts[visited[i] + 1])):
                    x = np.uint32(neighbours[edge])
                    visited[count] = x
                    count += flow[x] == 0
                    flow[x] += amounts[i]
        for i in range(last, count):
            x = visited[i]
            amounts[i] = flow[x] * table[x, SHARE]
            table[x, DIFFUSED] += amounts[i]
            flow[x] = 0
        first = last
    return visited[:count]


@kernel()
def clear(table: np.ndarray, near: np.ndarray, visited: np.ndarray, adjacent: np.ndarray) -> None:
    for x in near:
        table[x, COMMON] = table[x, ALLOCATED] = 0
    for x in visited:
        table[x, DIFFUSED] = 0
    for x in adjacent:
        table[x, ADJACENT] = 0
