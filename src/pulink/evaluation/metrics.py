"""The paper's metrics, which come from 0/1 predictions, and the usual ones from scores."""

from collections.abc import Callable
from copy import copy

import numpy as np

HARD_METRICS = ["aupr_hard", "auc_hard", "f1", "accuracy"]
RANKING_METRICS = ["roc_auc", "average_precision"]
METRICS = HARD_METRICS + RANKING_METRICS
JACKKNIFE_PARTS = 20


def hard_metrics(linked: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """The paper's four. Its two areas lie under curves with a single inner point."""
    hits, calls, positives = (linked & predicted).sum(), predicted.sum(), linked.sum()
    recall, prevalence = hits / positives, linked.mean()
    precision = hits / calls if calls else 1.0
    aupr = recall * (1 + precision) / 2 + (1 - recall) * (precision + prevalence) / 2
    return {
        "aupr_hard": aupr,
        "auc_hard": (recall + 1 - (calls - hits) / (~linked).sum()) / 2,
        "f1": 2 * hits / (calls + positives),
        "accuracy": (linked == predicted).mean(),
    }


class Ranking:
    """How the links rank among some scored pairs. No metric gains from the order of ties.

    A pair with a weight counts as that many pairs, so a sample can stand for all of them.
    `groups` has a number for each link, in order. Links that were hidden together share one.
    """

    def __init__(
        self,
        linked: np.ndarray,
        scores: np.ndarray,
        weights: np.ndarray | None = None,
        groups: np.ndarray | None = None,
    ) -> None:
        # From the top down, each distinct score of a link has a bin, and so has each gap.
        levels = np.unique(scores[linked])
        below = np.searchsorted(levels, scores)
        self._bins = 2 * (len(levels) - below) - (levels.take(below, mode="clip") == scores)
        self._linked, self._groups, self._size = linked, groups, 2 * len(levels) + 1
        self._weights = np.ones(len(scores)) if weights is None else weights
        self._links, self._others = self._count(linked), self._count(~linked)

    def metrics(self) -> dict[str, float]:
        return {"roc_auc": self.roc_auc(), "average_precision": self.average_precision()}

    def roc_auc(self) -> float:
        """The chance that a link outranks a pair that is none, a tie counting half."""
        return 1 - self._mean(self._others_ahead()) / self._others.sum()

    def average_precision(self) -> float:
        """The share of links among the pairs down to a link's score, as a mean over links."""
        return self._mean(self._precisions())

    def mrr(self) -> float:
        """The mean of 1 / a link's rank among the other pairs, as OGB defines it.

        The rank is the mean of the best and the worst that ties allow.
        """
        return self._mean(1 / (1 + self._others_ahead()))

    def hits_at(self, k: int) -> float:
        """The share of links that score above the `k`-th best other pair, as OGB defines it."""
        return self._mean(self._others.cumsum() < k)

    def precision_at(self, k: int) -> float:
        """The expected share of links in the top `k`, or NaN if there are fewer pairs."""
        depths = np.append(0, (self._links + self._others).cumsum())
        return np.interp(k, depths, np.append(0, self._links.cumsum()), right=np.nan) / k

    def precision_at_recall(self, recalls: np.ndarray) -> np.ndarray:
        """The precision at the first score that reaches each share of the links."""
        found = self._links.cumsum()
        return self._precisions()[np.searchsorted(found, recalls * found[-1] * (1 - 1e-12))]

    def pseudo_values(self, metric: Callable[["Ranking"], float]) -> np.ndarray:
        """Jackknife values, whose mean is `metric` and whose standard error is its own.

        They pair up with those of another ranking of the same pairs. It takes two links or more.
        """
        links, others = np.flatnonzero(self._linked), np.flatnonzero(~self._linked)
        groups = np.unique(links if self._groups is None else self._groups, return_inverse=True)[1]
        parts, rest = min(JACKKNIFE_PARTS, groups.max() + 1, len(others)), copy(self)
        without, scale = np.empty(parts), parts / max(parts - 1, 1)
        for part in range(parts):
            rest._links = scale * (self._links - self._count(links[groups % parts == part]))
            rest._others = scale * (self._others - self._count(others[part::parts]))
            without[part] = metric(rest)
        return metric(self) + (parts - 1) * (without.mean() - without)

    def _count(self, rows: np.ndarray) -> np.ndarray:
        return np.bincount(self._bins[rows], self._weights[rows], self._size)

    def _mean(self, of_bins: np.ndarray) -> float:
        return (self._links * of_bins).sum() / self._links.sum()

    def _others_ahead(self) -> np.ndarray:
        return self._others.cumsum() - self._others / 2

    def _precisions(self) -> np.ndarray:
        depths = (self._links + self._others).cumsum()
        return self._links.cumsum() / np.where(depths > 0, depths, 1)


def all_metrics(linked: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    return hard_metrics(linked, scores > 0.5) | Ranking(linked, scores).metrics()
