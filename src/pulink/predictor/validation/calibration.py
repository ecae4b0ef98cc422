"""Curves from a score to a probability, and how well probabilities came true."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pulink.predictor.ranking.ranker import WeightedSample
from pulink.predictor.training.examples import HeldOutScores

BIN_EDGES = 20  # at least
BINS = 40
CURVE_FOLDS = 10
HIGHEST = 0.995
PLOT_BINS = np.array([0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])


class Curve(NamedTuple):
    """Rising scores and their probabilities, which are interpolated on a log scale."""

    scores: np.ndarray
    probabilities: np.ndarray

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        probabilities = np.exp(np.interp(scores, self.scores, np.log(self.probabilities)))
        return np.minimum(probabilities, HIGHEST)


def depth_curve(test: HeldOutScores, final: WeightedSample, links: float) -> Curve:
    """The probabilities if `links` links lie along the `final` ranking as the `test`'s edges did.

    The final model saw more edges than the tested one, so its scores run higher. The two are
    matched by depth in the ranking, not by score, or the probabilities would run high too.
    """
    from scipy.optimize import isotonic_regression

    edges = np.sort(test.edges)[::-1]
    ends = _bin_ends(len(edges))
    scores, depths = _depths(test.unlabeled, test.weights)

    def depth_of(values: np.ndarray) -> np.ndarray:
        return np.append(0, depths)[np.searchsorted(-scores, -values, side="right")]

    bottoms = np.append(depth_of(edges[ends[:-1] - 1]), depths[-1])
    pairs, counts = np.diff(bottoms, prepend=0) + 1, np.diff(ends, prepend=0)
    density = isotonic_regression(counts / len(edges) / pairs, weights=pairs, increasing=False).x
    final_scores, final_depths = _depths(final.scores, final.weights)
    middles = depth_of(edges[ends - (counts + 1) // 2])
    knots, first = np.unique(np.interp(middles, final_depths, final_scores)[::-1], True)
    return Curve(knots, links * density[::-1][first])


def logistic_curve(scores: np.ndarray, positive: np.ndarray) -> Curve:
    """A logistic regression of results on scores. It is level if higher scores did no better."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = scores.mean(dtype=float), scores.std(dtype=float) or 1.0
    fitted = LogisticRegression().fit((scores[:, None] - mean) / spread, positive)
    if fitted.coef_.item() <= 0:
        return Curve(np.array([mean]), np.array([positive.mean()]))
    grid = np.linspace(-10, 10, 401)
    return Curve(mean + spread * grid, fitted.predict_proba(grid[:, None])[:, 1])


def cross_validated(scores: np.ndarray, positive: np.ndarray, seed: int) -> np.ndarray:
    """Each result's probability, by a `logistic_curve` that was fitted without it."""
    order = np.lexsort([np.random.default_rng(seed).random(len(scores)), positive])
    probabilities = np.empty(len(scores))
    for fold in range(CURVE_FOLDS):
        held, rest = order[fold::CURVE_FOLDS], np.delete(order, np.s_[fold::CURVE_FOLDS])
        probabilities[held] = logistic_curve(scores[rest], positive[rest])(scores[held])
    return probabilities


def reliability(probabilities: np.ndarray, linked: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """For bins of probability: the pairs, and the links `predicted` and `found` among them."""
    sums = pd.DataFrame({"pairs": 1.0, "predicted": probabilities, "found": linked}).mul(
        weights, axis=0
    )
    return sums.groupby(np.searchsorted(PLOT_BINS, probabilities)).sum()


def _depths(scores: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The scores from the highest down, and how many pairs score as high as each."""
    order = np.argsort(-scores, kind="stable")
    return scores[order], weights[order].cumsum()


def _bin_ends(count: int) -> np.ndarray:
    """Bins of ranked edges, finest at the top and the bottom, where the density changes most."""
    ends = [0]
    while True:
        size = max(BIN_EDGES, min(count // BINS, ends[-1] // 2, (count - ends[-1]) // 2))
        if count - ends[-1] - size < BIN_EDGES:
            return np.array([*ends[1:], count])
        ends.append(ends[-1] + size)
