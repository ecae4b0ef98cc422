"""Ways to hide some of a graph's links from a model, so that it can be asked to find them."""

from typing import Literal, NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.pairs import find

Hiding = Literal["random", "degree"]

FOLDS = 10
HORIZON = 1 / FOLDS  # the share of the links that a test hides at a time
BITS = 6  # of the hash that groups nodes with like partners


class Holdout(NamedTuple):
    """The graph that a model may see, and the links that it lacks."""

    observed: Graph
    hidden: np.ndarray

    @property
    def warm(self) -> np.ndarray:
        """The fair tests. A node left bare must own a hidden link, which gives that link away."""
        return self.hidden[self.is_warm(self.hidden)]

    def is_warm(self, pairs: np.ndarray) -> np.ndarray:
        """Whether both nodes of each pair keep a link."""
        return (self.observed.degrees > 0)[pairs].all(axis=1)


def hide_edges(graph: Graph, rows: np.ndarray) -> Holdout:
    """Hide the edges that `rows` numbers or marks."""
    kept = np.ones(len(graph.edges), bool)
    kept[rows] = False
    return Holdout(graph.subset(kept), graph.edges[~kept])


def hide_share(
    graph: Graph, share: float, rng: np.random.Generator, hiding: Hiding = "random"
) -> Holdout:
    """Hide the first `share` of the edges in `hiding_order`."""
    order = hiding_order(graph.edges, hiding, rng)
    return hide_edges(graph, order[: round(share * len(order))])


def hiding_order(edges: np.ndarray, hiding: Hiding, rng: np.random.Generator) -> np.ndarray:
    """The order in which edges are hidden. By degree, those between obscure nodes tend to lead."""
    waits = rng.exponential(size=len(edges))
    if hiding == "degree":
        waits *= np.bincount(edges.ravel())[edges].prod(axis=1)
    return np.argsort(waits)


def hide_nodes(graph: Graph, nodes: np.ndarray) -> Holdout:
    """Hide every edge of `nodes`. Their attributes and similarities stay."""
    return hide_edges(graph, np.flatnonzero(np.isin(graph.edges, nodes).any(axis=1)))


def random_folds(count: int, folds: int, rng: np.random.Generator) -> list[np.ndarray]:
    """The numbers below `count`, dealt into `folds` parts, or into `count` if that is fewer."""
    return np.array_split(rng.permutation(count), min(folds, count))


def edge_folds(
    graph: Graph, folds: int, rng: np.random.Generator, blocks: np.ndarray | None = None
) -> list[np.ndarray]:
    """The edges' rows in equal parts: at random, or filled with one of `blocks` after another."""
    if blocks is None:
        return _with_reverses(graph, random_folds(len(graph.edges), folds, rng))
    order = np.lexsort([rng.random(len(blocks)), blocks])
    return _with_reverses(graph, np.array_split(order, min(folds, len(order))))


def edge_blocks(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """A random number for each edge, shared by all that join the same two groups of like nodes."""
    groups = _simhash(graph, rng)[graph.edges]
    if graph.n_left is None:
        groups.sort(axis=1)
    return rng.permutation(4**BITS)[groups @ [2**BITS, 1]]


def _simhash(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """The signs of random projections of each node's partners, as a number (Charikar, 2002).

    The more partners two nodes share, the likelier they are to get the same number.
    """
    degrees = graph.degrees
    weights = degrees.clip(1)[:, None] ** -0.5  # to share a hub says little
    sums = graph.adjacency @ (weights * rng.standard_normal((graph.n_nodes, BITS)))
    for side, _ in graph.pairs.sides:  # or the nodes of a dense graph would all be alike
        sums[side] -= np.outer(degrees[side], sums[side].sum(axis=0) / degrees[side].sum())
    return (sums > 0) @ 2 ** np.arange(BITS)


def _with_reverses(graph: Graph, folds: list[np.ndarray]) -> list[np.ndarray]:
    """Folds in which a directed link lies with its reverse, which would give it away.

    A link can really be missing while its reverse is known only where the graph has a one-way
    link. So each fold may part as many links from their reverses as there are one-way links.
    """
    if not graph.directed:
        return folds
    reverse = find(graph.pairs.keys(graph.edges[:, ::-1]), graph.pairs.keys(graph.edges))
    one_way = np.sum(reverse < 0)

    def joined(rows: np.ndarray) -> np.ndarray:
        tied = rows[reverse[rows] >= 0][one_way:]
        first = tied[tied < reverse[tied]]
        return np.union1d(np.setdiff1d(rows, tied), np.append(first, reverse[first]))

    return [rows for rows in map(joined, folds) if len(rows)]


def hide_future(graph: Graph, start: float = 1 - HORIZON, stop: float = 1.0) -> Holdout:
    """Hide the links from `start` to `stop`, as shares of all links in order of first time.

    The observed graph ends before the first of them. Links of one time stay together, so the cut
    moves to the nearest change of time.
    """
    assert graph.events is not None
    first = graph.first_times
    times, counts = np.unique(first, return_counts=True)
    times, before = np.append(times, np.inf), np.append(0, counts.cumsum()) / len(first)
    cut = 1 + np.abs(before[1:-1] - start).argmin()
    end = cut + 1 + np.abs(before[cut + 1 :] - stop).argmin()
    hidden = graph.edges[(times[cut] <= first) & (first < times[end])]
    return Holdout(graph.with_events(graph.events.time < times[cut]), hidden)
