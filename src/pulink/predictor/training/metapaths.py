"""Choosing the metapaths that join linked nodes more than chance would.

There may be millions of metapaths, so none is tried in turn. The paths between the ends of a sample
of links are listed, and compared with those between the same nodes paired at random.
"""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features.relation_paths import STAY, Steps

LINKS = (50, 2000)  # that are sampled: as many as MOST_WEIGHTS allows, within these bounds
MOST_WEIGHTS = 10_000_000  # one for each sampled pair and each metapath between its nodes
CONTROLS = 4  # random pairs for each link
TWO_STEPS = 20_000  # that are followed from a node; beyond that, they are sampled
FALSE_ALARMS = 0.05  # a bound on the chance that any metapath of random networks is chosen
MOST_METAPATHS = 32


def with_metapaths(graph: Graph, rng: np.random.Generator) -> Graph:
    """The graph with `related.metapaths` chosen. There may be none."""
    if graph.related is None:
        return graph
    links = graph.edges[rng.permutation(len(graph.edges))[: LINKS[1]]]
    if either_way := graph.n_left is None and not graph.directed:
        links = rng.permuted(links, axis=1)
    weigher = _Weigher(Steps(graph), either_way)
    pilot = weigher.weigh(links[:10])[1]
    links = links[: max(10 * MOST_WEIGHTS // max(pilot.nnz, 1), LINKS[0])]
    metapaths, weights = weigher.weigh(links)
    z = np.minimum(*(_sign_test(weights, links, end) for end in (0, 1)))
    # How many metapaths would do as well by chance, at most. One must stand out; others may follow.
    by_chance = len(z) * np.exp(-(z.clip(0) ** 2) / 2)
    passed = np.sum(by_chance < 1) if (by_chance < FALSE_ALARMS).any() else 0
    chosen = _varied(metapaths[np.argsort(-z, kind="stable")[:passed]])[:MOST_METAPATHS]
    return replace(graph, related=replace(graph.related, metapaths=chosen))


def _varied(metapaths: np.ndarray) -> np.ndarray:
    """The first metapath of each relation, then the others, so that none is crowded out."""
    first = np.unique(metapaths // 2, return_index=True)[1] // 3
    return metapaths[np.argsort(~np.isin(np.arange(len(metapaths)), first), kind="stable")]


def _sign_test(weights: sparse.csr_array, links: np.ndarray, end: int) -> np.ndarray:
    """By how many standard errors links outweigh the controls that share their node at `end`.

    One lucky path may serve all of a node's links, so the error is also reckoned node by node.
    """
    m, rows = len(links), np.arange(len(links))
    controls = (shift * m + (rows - shift * end) % m for shift in range(1, CONTROLS + 1))
    leads = reduce(add, ((weights[:m] - weights[others]).sign() for others in controls))
    nodes = np.unique(links[:, end], return_inverse=True)[1]
    by_node, counts = sparse.csr_array((np.ones(m), (nodes, rows))) @ leads, np.bincount(nodes)
    mean = leads.sum(axis=0) / m
    between = (by_node**2).sum(axis=0) - 2 * mean * (counts @ by_node) + mean**2 * (counts @ counts)
    return m * mean / np.sqrt(np.maximum((leads**2).sum(axis=0), between).clip(1))


class _Weigher:
    """Holds each node's links in all relations: where they start; their ends, weights and steps."""

    def __init__(self, steps: Steps, either_way: bool) -> None:
        parts = [steps[step].tocoo() for step in steps.numbers]
        starts, order = group(np.concatenate([part.row for part in parts]), parts[0].shape[0])
        ends = np.concatenate([part.col for part in parts], dtype=np.int32)
        weights = np.concatenate([part.data for part in parts])
        numbers = np.repeat(np.array(steps.numbers, np.int32), [part.nnz for part in parts])
        self._links = starts, ends[order], weights[order], numbers[order]
        self._back = np.array([steps.back(step) for step in range(2 * len(steps.relations))])
        self._either_way = either_way

    def weigh(self, links: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
        """The metapaths met, and their weights for the links and then for each set of controls.

        A control takes its first node from one link and its second from a later one. Paths use
        neither link, so that a node has as many other links in a control as in its own pair.
        """
        shifted = [np.roll(links, -shift, axis=0) for shift in range(CONTROLS + 1)]
        samples = np.vstack([np.hstack([links, others]) for others in shifted]).astype(np.int32)
        rows, codes, weights = _tally(self._links, self._back, samples)
        shape = (len(self._back) + 1,) * 3
        if self._either_way:  # a metapath and its reverse are one
            digits = np.append(0, self._back + 1)[np.array(np.unravel_index(codes, shape))]
            codes = np.minimum(codes, np.ravel_multi_index(digits[::-1], shape))
        codes, columns = np.unique(codes, return_inverse=True)
        metapaths = np.column_stack(np.unravel_index(codes, shape)) - 1
        related = metapaths.max(axis=1) > 1
        table = sparse.csr_array((weights, (rows, columns)), (len(samples), len(codes)))
        return metapaths[related], table[:, related]


@kernel()
def _tally(
    links: tuple, back: np.ndarray, samples: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`_paths_between` for each sample, as rows, metapaths and weights."""
    rows, codes, weights = [0][:0], [0][:0], [0.0][:0]
    into_v = np.full(len(links[0]) - 1, -1)
    for row in range(len(samples)):
        for code, total in _paths_between(links, back, samples[row], into_v).items():
            if total:
                rows.append(row)
                codes.append(code)
                weights.append(total)
    return np.array(rows), np.array(codes), np.array(weights)


@kernel()
def _paths_between(
    links: tuple, back: np.ndarray, sample: np.ndarray, into_v: np.ndarray
) -> dict[int, float]:
    """The weight of each metapath from u to v, with one more than each step as a digit."""
    (starts, ends, values, steps), (u, not_first, not_last, v) = links, sample
    totals, base = {0: 0.0}, len(back) + 1
    if u == v:
        return totals
    earlier = np.empty(starts[v + 1] - starts[v], np.int64)  # chains a node's several links with v
    for k in range(starts[v], starts[v + 1]):
        if ends[k] != u and ends[k] != not_last:
            earlier[k - starts[v]], into_v[ends[k]] = into_v[ends[k]], k

    def finish(code: int, b: int, weight: float) -> None:
        k = into_v[b]
        while k >= 0:
            whole = code * base + back[steps[k]] + 1
            totals[whole] = totals.get(whole, 0.0) + weight * values[k]
            k = earlier[k - starts[v]]

    allowed = max(TWO_STEPS // max(starts[u + 1] - starts[u], 1), 1)
    for i in range(starts[u], starts[u + 1]):
        a, code = ends[i], (steps[i] + 1) * base + 1
        if a != v and a != not_first:
            finish(code + STAY, a, values[i])
            stride = 1 + (starts[a + 1] - starts[a]) // allowed
            for j in range(starts[a] + (u + a) % stride, starts[a + 1], stride):
                if into_v[ends[j]] >= 0:
                    finish(code + steps[j], ends[j], values[i] * values[j] * stride)
    for k in range(starts[v], starts[v + 1]):
        into_v[ends[k]] = -1
    return totals
