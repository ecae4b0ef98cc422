"""How many links a network lacks, where its structure can tell.

If links go missing at random, a top region of the ranking that holds a share a of the held-out
edges holds that share of the missing links too. With U unlabeled pairs in it, at most U / a
links are missing, and exactly that many if all U are links. Such a pure region shows as a
plateau: U / a stays level as the region grows. Without one, nothing is estimated.
"""

from typing import NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.training.examples import HeldOutScores

ERRORS = 3.0  # standard errors; more than two, because the best of several regions is taken
REGION_EDGES = 20  # at least
PLATEAU = 0.3  # the share of the edges over which the ratio must stay level
MOST_RISE = 0.3  # how much the plateau's two halves may differ, noise included
IMPURITY = 0.005  # the share of a plateau's pairs that may be no links at all
LEAST_KNOWN = 0.45  # a top with a smaller share of known edges looks like any loose community
LEAST_VARIETY = 0.5  # of degrees: a level is a ceiling only if unlike nodes all stop at it


class Missing(NamedTuple):
    """The number of missing links. If the data cannot tell, `reason` says why."""

    estimate: int | None
    interval: tuple[int, int] | None
    reason: str | None = None


class _Ratio(NamedTuple):
    value: float
    error: float

    @property
    def high(self) -> float:
        return self.value + ERRORS * self.error


def missing_links(ranker: Ranker) -> Missing:
    if ranker.used.events is not None:
        return Missing(None, None, "with times, the model learns which links come next")
    return estimate_missing(ranker.out_of_fold_at_random, ranker.graph)


def estimate_missing(scored: HeldOutScores, graph: Graph) -> Missing:
    n_edges, n_unlabeled = len(graph.edges), graph.pairs.n_open
    shares = [0.005, 0.01, 0.02, 0.05, 0.1, PLATEAU / 2, 0.2, PLATEAU, 0.4, 0.5]
    ratios = {a: _ratio(scored, 0, a) for a in shares if a * len(scored.edges) >= REGION_EDGES}

    def declined(reason: str) -> Missing:
        return Missing(None, None, reason)

    if PLATEAU / 2 not in ratios:
        return declined("the network has too few edges")
    first, second = ratios[PLATEAU / 2], _ratio(scored, PLATEAU / 2, PLATEAU)
    best = min((ratios[a] for a in ratios if a >= PLATEAU / 2), key=lambda ratio: ratio.high)
    stray = IMPURITY * (n_edges + best.value)
    tolerance, rise = MOST_RISE * best.value + 2 * stray, second.value - first.value
    if abs(rise) > tolerance or n_edges / (n_edges + best.value) < LEAST_KNOWN:
        return declined(
            "no large group of pairs is nearly all links, so a missing link cannot be told from a "
            "pair that only looks like one"
        )
    if _variety(graph) < LEAST_VARIETY:
        return declined(
            "the nodes have such even degrees that cliques with missing links cannot be told from "
            "loose communities"
        )
    if abs(rise) + 2 * np.hypot(first.error, second.error) > tolerance:
        return declined("too few edges show whether the best-ranked pairs are nearly all links")
    low = best.value - ERRORS * best.error - stray - max(rise, 0)
    high = min(round(best.high), n_unlabeled)
    return Missing(min(round(best.value), high), (min(max(round(low), 0), high), high))


def _variety(graph: Graph) -> float:
    """The degrees' coefficient of variation, on the side where it is larger."""
    sides = np.split(graph.degrees, [] if graph.n_left is None else [graph.n_left])
    return max(float(side[side > 0].std() / side[side > 0].mean()) for side in sides)


def _ratio(scored: HeldOutScores, start: float, stop: float) -> _Ratio:
    """U / a for the scores between the top `start` and the top `stop` of the held-out edges."""
    floor = np.quantile(scored.edges, 1 - stop)
    ceiling = np.quantile(scored.edges, 1 - start) if start else np.inf
    edges = max(int(np.sum((floor <= scored.edges) & (scored.edges < ceiling))), 1)
    weights = scored.weights[(floor <= scored.unlabeled) & (scored.unlabeled < ceiling)]
    share, pairs = edges / len(scored.edges), weights.sum()
    # Chance decides which pairs were sampled, which links went missing and which were held out.
    variance = weights @ weights + (1 - share) * (pairs + pairs**2 / edges) + ERRORS
    return _Ratio(pairs / share, np.sqrt(variance) / share)
