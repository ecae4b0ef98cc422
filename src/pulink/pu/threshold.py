"""The control for the PU methods: no theory, only a better threshold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve

from pulink.pu.base import HoldOutClassifier, positive_scores, take


class TunedThreshold(HoldOutClassifier):
    """The baseline, shifted so that 0.5 is the threshold of best F1 on held-out observed labels."""

    def _adjust(self, X: Any) -> None:
        held = np.concatenate([self.held_positives_, self.held_unlabeled_])
        labeled = np.arange(len(held)) < len(self.held_positives_)
        scores = positive_scores(self.estimator_, take(X, held))
        precision, recall, levels = precision_recall_curve(labeled, scores)
        best = np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1])
        self.threshold_ = levels[max(best - 1, 0) : best + 1].mean()

    def _score(self, X: ArrayLike) -> np.ndarray:
        return super()._score(X) - self.threshold_ + 0.5
