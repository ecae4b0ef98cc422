"""Samples of pairs: edges described by a graph that lacks them, among unlabeled pairs.

A uniform sample of a sparse graph's pairs holds almost none that look like links, so the model
could not learn to order the top of its ranking. Most unlabeled pairs are therefore the ends of
short random walks. The rate at which each pair is drawn is known, and is corrected for.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features import DEGREE_PRODUCT, WALKS_2, WALKS_3, Features
from pulink.predictor.local import HUB
from pulink.threads import Threads


class Sample(NamedTuple):
    """Held-out edges and unlabeled pairs, with what was computed from their features."""

    pairs: np.ndarray
    values: np.ndarray
    linked: np.ndarray
    rate: np.ndarray  # how often such a pair is expected to be drawn as unlabeled


class Scored(NamedTuple):
    """Scores of held-out edges, and of unlabeled pairs that each stand for `weights` pairs."""

    edges: np.ndarray
    unlabeled: np.ndarray
    weights: np.ndarray


def draw_sample(
    observed: Graph,
    seen: Features,
    held_out: np.ndarray,
    draws: int,
    seed: int,
    describe: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> Sample:
    """`held_out`, and up to `draws` pairs of each of four kinds that `observed` does not link."""
    rng = np.random.default_rng(seed)
    uniform = observed.pairs.sample(draws, rng)
    walked = np.sort(_walk_ends(seen.graph, draws, rng), axis=1)
    pairs = np.concatenate([held_out, uniform, walked[observed.pairs.is_open(walked)]])
    m, floor = len(seen.graph.edges), len(uniform) / observed.pairs.n_open

    def with_rate(pairs: np.ndarray, features: np.ndarray) -> np.ndarray:
        ways = features[:, DEGREE_PRODUCT] / (2 * m) + features[:, WALKS_2] + features[:, WALKS_3]
        return np.column_stack([describe(pairs, features), floor + ways * (draws / m)])

    columns = seen.map(with_rate, pairs, Threads())
    return Sample(pairs, columns[:, :-1], np.arange(len(pairs)) < len(held_out), columns[:, -1])


def joined(samples: Sequence[Sample]) -> Sample:
    return Sample(*map(np.concatenate, zip(*samples, strict=True)))


def as_scored(samples: Sequence[Sample]) -> Scored:
    """Samples whose values are scores, each drawn from the same unlabeled pairs."""
    _, values, linked, rate = joined(samples)
    weights = 1 / (len(samples) * rate[~linked].astype(float))
    return Scored(values[linked, 0], values[~linked, 0], weights)


def _walk_ends(graph: Graph, draws: int, rng: np.random.Generator) -> np.ndarray:
    """Pairs drawn in proportion to their degree product, and to their walks of length 2 and 3."""
    links, degrees = graph.adjacency, graph.degrees

    def any_ends() -> np.ndarray:
        return links.indices[rng.integers(links.nnz, size=draws)]

    def step(nodes: np.ndarray) -> np.ndarray:
        return links.indices[links.indptr[nodes] + rng.integers(degrees[nodes])]

    middles = any_ends()
    bridges = graph.edges[rng.integers(len(graph.edges), size=draws)]
    bridges = bridges[degrees[bridges].max(axis=1) <= HUB]
    middles = middles[degrees[middles] <= HUB]
    return np.concatenate(
        [
            np.column_stack([any_ends(), any_ends()]),
            np.column_stack([step(middles), step(middles)]),
            step(bridges),
        ]
    )
