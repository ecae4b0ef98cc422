"""The paper's metrics, which come from 0/1 predictions, and the usual ones from scores."""

import numpy as np

HARD_METRICS = ["aupr_hard", "auc_hard", "f1", "accuracy"]
RANKING_METRICS = ["roc_auc", "average_precision"]
METRICS = HARD_METRICS + RANKING_METRICS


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
    """Scores sorted once, so that their metrics are cheap under many weightings of the samples."""

    def __init__(self, linked: np.ndarray, scores: np.ndarray) -> None:
        levels, level = np.unique(-scores, return_inverse=True)
        self.n_bins = 2 * len(levels)
        self.bins = 2 * level + linked

    def metrics(self, weights: np.ndarray | None = None) -> dict[str, float]:
        negatives, positives = np.bincount(self.bins, weights, self.n_bins).reshape(-1, 2).T
        hits, misses = positives.cumsum(), negatives.cumsum()
        calls = hits + misses
        precision = hits / np.where(calls > 0, calls, 1)
        return {
            "roc_auc": (negatives * (hits - positives / 2)).sum() / (hits[-1] * misses[-1]),
            "average_precision": (positives * precision).sum() / hits[-1],
        }


def all_metrics(linked: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    return hard_metrics(linked, scores > 0.5) | Ranking(linked, scores).metrics()
