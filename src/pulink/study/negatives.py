"""The pairs that hidden links are ranked against. None of them is a link, known or hidden."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.neighbours import neighbour_scores
from pulink.graph.pairs import Pairs

POOL = 20_000_000  # the most pairs that are searched for likely ones
RECENT = 0.1  # the share of the events that tells which nodes are active


def weighted_non_edges(
    observed: Graph, truth: Pairs, most: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """At most `most` pairs that stand for all that are open in `truth`, and how many each does.

    The top of a ranking decides its average precision, and a uniform sample is too thin there.
    So the pairs that simple scores favour are all kept, and only the rest are sampled. The
    weighted count of the pairs above any score is unbiased, whichever predictor gave it.
    """
    pool = truth.sample(max(POOL, most), rng)
    weights = np.full(len(pool), truth.n_open / max(len(pool), 1))
    if len(pool) <= most:
        return pool, weights
    kept = np.zeros(len(pool), bool)
    for scores in _simple_scores(observed, pool):
        kept |= scores > np.partition(scores, -1 - most // 4)[-1 - most // 4]
    rest = np.flatnonzero(~kept)
    drawn = rng.choice(rest, most - kept.sum(), replace=False)
    weights[drawn] *= len(rest) / len(drawn)
    kept[drawn] = True
    return pool[kept], weights[kept]


def _simple_scores(graph: Graph, pairs: np.ndarray) -> list[np.ndarray]:
    """Up to three cheap signs of a likely pair: shared neighbours, degree and recent activity."""
    parts = np.array_split(pairs, 1 + len(pairs) // 2_000_000)
    shared = np.concatenate([neighbour_scores(graph, p)["resource_allocation"] for p in parts])
    activities = [graph.degrees]
    if graph.events is not None:
        count = len(graph.events.time)
        activities.append(graph.with_events(np.arange(count) >= (1 - RECENT) * count).degrees)
    return [shared, *(activity[pairs[:, 0]] * activity[pairs[:, 1]] for activity in activities)]
