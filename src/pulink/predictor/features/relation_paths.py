"""Paths of two and three links through a graph and its related networks.

A step follows one relation. It is numbered 2r, or 2r + 1 against the direction of a directed
relation, where r is 0 for the graph's own links and counts the related networks from 1. A metapath
is three steps; in one of two links the middle step is STAY. A path weighs the product of its
links' weights, each divided by the root of both ends' degrees in that relation.

No path visits a node twice, so none uses a link between its own two ends. Such a link in a related
network would tell that the pair is no hidden link, since repeats of the graph's links are dropped.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.graph.related import Relation
from pulink.kernels import kernel
from pulink.predictor.features.products import HUB, Rows, as_rows
from pulink.threads import Threads, in_parts

STAY = -1
MOST_TWO_STEPS = 100_000  # from one node; beyond that, its first links are sampled
MOST_LAST_STEPS = 1000  # likewise for the links into the other node

Metapath = tuple[int, ...]


class Steps:
    """The matrix of each step of one graph."""

    def __init__(self, graph: Graph) -> None:
        assert graph.related is not None
        related, n = graph.related, graph.related.n_nodes
        own = Relation(related.target, n, graph.edges, directed=graph.directed)
        self.relations = (own, *related.relations)
        self._stay = sparse.eye_array(n, dtype=np.float32, format="csr")

    def __getitem__(self, step: int) -> sparse.csr_array:
        return self._stay if step == STAY else self.relations[step // 2].steps[step % 2]

    @property
    def numbers(self) -> list[int]:
        return [
            2 * r + back for r, one in enumerate(self.relations) for back in range(1 + one.directed)
        ]

    def back(self, step: int) -> int:
        """The step that undoes this one."""
        return step ^ 1 if step != STAY and self.relations[step // 2].directed else step

    def reverse(self, metapath: Metapath) -> Metapath:
        return tuple(map(self.back, metapath[::-1]))

    def matrices(self, metapath: Metapath) -> list[sparse.csr_array]:
        """The first two steps, and the last as seen from the far end."""
        return [self[metapath[0]], self[metapath[1]], self[self.back(metapath[2])]]


def path_weights(
    matrices: Sequence[sparse.csr_array], pairs: np.ndarray, threads: Threads
) -> np.ndarray:
    """For each pair (u, v), the sum of first[u, a] second[a, b] last[v, b] over all paths."""
    sources, targets = np.ascontiguousarray(pairs.T, np.int32)
    starts, order = group(sources, matrices[0].shape[0])
    found = np.zeros(len(pairs), np.float32)
    arguments = (*map(as_rows, matrices), starts, order, targets, found)
    parts = in_parts(np.flatnonzero(np.diff(starts) * np.diff(matrices[0].indptr)))
    threads.map(lambda part: _add_up(part, *arguments), parts, "Walking")
    return found


def heaviest_paths(matrices: Sequence[sparse.csr_array], pairs: np.ndarray) -> np.ndarray:
    """The nodes (a, b) of each pair's heaviest path among those of `path_weights`, or -1."""
    return _heaviest(*map(as_rows, matrices), np.ascontiguousarray(pairs, np.int32))


@kernel()
def _add_up(
    sources: np.ndarray,
    first: Rows,
    second: Rows,
    last: Rows,
    starts: np.ndarray,
    order: np.ndarray,
    targets: np.ndarray,
    found: np.ndarray,
) -> None:
    (start1, end1, value1), (start2, end2, value2), (start3, end3, value3) = first, second, last
    n = len(start1) - 1
    entered, reached, through_v = np.zeros(n), np.zeros(n), np.zeros(n)
    for u in sources:
        work = np.int64(0)
        for a in end1[start1[u] : start1[u + 1]]:
            degree = np.int64(start2[a + 1] - start2[a])
            work += degree * (degree <= HUB)
        stride = 1 + work // MOST_TWO_STEPS
        middles = end1[start1[u] : start1[u + 1] : stride]
        for i, a in enumerate(middles):
            if start2[a + 1] - start2[a] <= HUB:
                entered[a] = weight = np.float64(value1[start1[u] + i * stride]) * stride
                for j in range(start2[a], start2[a + 1]):
                    reached[end2[j]] += weight * value2[j]
        reached[u] = 0

        for row in order[starts[u] : starts[u + 1]]:
            v, total = targets[row], 0.0
            low, high = np.int64(start3[v]), np.int64(start3[v + 1])
            skip = 1 + (high - low) // MOST_LAST_STEPS
            if entered[v]:  # take out the walks whose first link leads to v itself
                for j in range(start2[v], start2[v + 1]):
                    through_v[end2[j]] = entered[v] * value2[j]
                for k in range(low, high, skip):
                    total += max(reached[end3[k]] - through_v[end3[k]], 0) * value3[k]
                for j in range(start2[v], start2[v + 1]):
                    through_v[end2[j]] = 0
            else:
                for k in range(low, high, skip):
                    total += reached[end3[np.uint64(k)]] * value3[np.uint64(k)]
            found[row] = total * skip

        crowded = 4 * work > n * stride  # then wiping everything is quicker than retracing
        if crowded:
            reached[:] = 0
        for a in middles:
            if entered[a] and not crowded:
                for j in range(start2[a], start2[a + 1]):
                    reached[end2[j]] = 0
            entered[a] = 0


@kernel()
def _heaviest(first: Rows, second: Rows, last: Rows, pairs: np.ndarray) -> np.ndarray:
    (start1, end1, value1), (start2, end2, value2), (start3, end3, value3) = first, second, last
    found, into_v = np.full((len(pairs), 2), -1), np.zeros(len(start1) - 1)
    for row in range(len(pairs)):
        u, v, best = pairs[row, 0], pairs[row, 1], 0.0
        for k in range(start3[v], start3[v + 1]):
            into_v[end3[k]] = value3[k]
        into_v[u] = 0
        for i in range(start1[u], start1[u + 1]):
            a = end1[i]
            if a != v and start2[a + 1] - start2[a] <= HUB:
                for j in range(start2[a], start2[a + 1]):
                    weight = into_v[end2[j]] * value1[i] * value2[j]
                    if weight > best:
                        best = weight
                        found[row, 0], found[row, 1] = a, end2[j]
        for k in range(start3[v], start3[v + 1]):
            into_v[end3[k]] = 0
    return found
