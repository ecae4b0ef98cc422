"""Ways to hide some of a graph's links from a model, so that it can be asked to find them."""

from typing import Literal, NamedTuple

import numpy as np

from pulink.graph.graph import Graph

Hiding = Literal["random", "degree"]

FOLDS = 10
HORIZON = 1 / FOLDS  # the share of the links that training and validation hide at a time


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
