"""Elkan and Noto's correction."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pulink.pu.base import HoldOutClassifier, positive_scores, take


def label_frequency(held_out_scores: np.ndarray) -> float:
    """The mean score of held-out positives, kept above zero since scores are divided by it."""
    return max(float(held_out_scores.mean()), 1e-6)


class StandardPU(HoldOutClassifier):
    """Divides the baseline's scores by `c_`, its estimate of the chance that a positive is labeled.

    That moves the threshold and leaves the ranking alone. `predict_proba` is clipped at 1, so rank
    by `score_samples` or `decision_function`.
    """

    def _adjust(self, X: Any) -> None:
        self.c_ = label_frequency(positive_scores(self.estimator_, take(X, self.held_positives_)))

    def _score(self, X: ArrayLike) -> np.ndarray:
        return super()._score(X) / self.c_
