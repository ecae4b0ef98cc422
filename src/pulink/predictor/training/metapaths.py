"""Choosing the metapaths that join linked nodes more than chance would.

There may be millions of metapaths, so none is tried in turn. The paths between the ends of a sample
of links are listed, and compared with those between the same nodes paired at random.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features.relation_paths import STAY, Metapath, Steps

LINKS = 2000  # that are sampled
CONTROLS = 4  # random pairs for each
TWO_STEPS = 20_000  # that are followed from a node; beyond that, they are sampled
FALSE_ALARMS = 0.05  # a bound on the chance that any metapath of random networks is chosen
MOST_METAPATHS = 32


def with_metapaths(graph: Graph, rng: np.random.Generator) -> Graph:
    """The graph with `related.metapaths` chosen. There may be none."""
    if graph.related is None:
        return graph
    links = graph.edges[rng.permutation(len(graph.edges))[:LINKS]]
    either_way = graph.n_left is None and not graph.directed
    if either_way:
        links = rng.permuted(links, axis=1)
    metapaths, leads = _leads(Steps(graph), links, either_way)
    # A sign test. By Hoeffding's bound, chance exceeds z with probability exp(-z^2 / 2) at most.
    z = leads.sum(axis=0) / np.sqrt((leads * leads).sum(axis=0).clip(1))
    passed = np.sum(z > np.sqrt(2 * np.log(max(len(z), 1) / FALSE_ALARMS)))
    chosen = _varied(metapaths[np.argsort(-z, kind="stable")[:passed]])[:MOST_METAPATHS]
    return replace(graph, related=replace(graph.related, metapaths=chosen))


def _varied(metapaths: np.ndarray) -> np.ndarray:
    """The first metapath of each relation, then the others, so that none is crowded out."""
    first = np.unique(metapaths // 2, return_index=True)[1] // 3
    return metapaths[np.argsort(~np.isin(np.arange(len(metapaths)), first), kind="stable")]


def _leads(
    steps: Steps, links: np.ndarray, either_way: bool
) -> tuple[np.ndarray, sparse.csr_array]:
    """The metapaths met; and for each link and metapath, its wins less its losses to the controls.

    A control takes its first node from one link and its second from another. Paths use neither
    link, so that a node has as many other links in a control as in its own pair.
    """
    m, base = len(links), 2 * len(steps.relations) + 1
    shifts = np.arange(CONTROLS + 1)[:, None]
    partners = (np.arange(m) + shifts) % m
    ends = np.concatenate([np.tile(links, (CONTROLS + 1, 1)), links[partners.ravel()]], axis=1)
    back = np.array([steps.back(step) for step in range(base - 1)])
    rows, codes, weights = _tally(_all_steps(steps), back, ends.astype(np.int32))

    def canonical(code: int) -> Metapath:
        metapath = tuple(int(digit) - 1 for digit in np.unravel_index(code, (base,) * 3))
        return min(metapath, steps.reverse(metapath)) if either_way else metapath

    codes, columns = np.unique(codes, return_inverse=True)
    met = np.array([canonical(code) for code in codes], np.int64).reshape(-1, 3)
    metapaths, merged = np.unique(met, axis=0, return_inverse=True)
    table = sparse.csr_array((weights, (rows, merged[columns])), (len(ends), len(metapaths)))
    related = metapaths.max(axis=1) > 1
    table, leads = table[:, related], sparse.csr_array((m, related.sum()))
    for shift in range(1, CONTROLS + 1):  # a link meets the controls that share either of its nodes
        controls = table[shift * m : (shift + 1) * m]
        leads += (table[:m] - controls).sign()
        leads += (table[:m] - controls[(np.arange(m) - shift) % m]).sign()
    return metapaths[related], leads


def _all_steps(steps: Steps) -> tuple[np.ndarray, ...]:
    """Each node's links in all relations: where they start, and their ends, weights and steps."""
    parts = [steps[step].tocoo() for step in steps.numbers]
    starts, order = group(np.concatenate([part.row for part in parts]), parts[0].shape[0])
    numbers = np.repeat(np.array(steps.numbers, np.int32), [part.nnz for part in parts])
    ends = np.concatenate([part.col for part in parts], dtype=np.int32)
    return starts, ends[order], np.concatenate([part.data for part in parts])[order], numbers[order]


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
