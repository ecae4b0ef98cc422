"""Reliable negatives found by spies, then grown by iteration."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from pulink.pu.base import PUClassifier, RandomState, positive_scores, set_aside, take


class TwoStepPU(PUClassifier):
    """Learns positives against the unlabeled samples that look negative.

    A share `spies` of the positives hides among the unlabeled, and whatever scores no higher than
    their `quantile` is a reliable negative. Each round then trains on those and adds the samples
    that it calls negative. A forest always finds a few more, so the rounds end when one adds at
    most `tol` of the unlabeled, or after `max_iter`.
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        *,
        spies: float = 0.1,
        quantile: float = 0.05,
        tol: float = 0.01,
        max_iter: int = 5,
        random_state: RandomState = None,
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.spies = spies
        self.quantile = quantile
        self.tol = tol
        self.max_iter = max_iter

    def _fit(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> None:
        self._require_numbers("spies", below=1)
        self._require_numbers("quantile", "tol", allow_zero=True)
        self._require("quantile", self.quantile <= 1, "at most 1")
        self._require_counts("max_iter")
        reliable = self._spy(X, positives, unlabeled, rng)
        self.n_iter_ = 0
        while True:
            self.reliable_negatives_ = unlabeled[reliable]
            self.estimator_ = self._train(X, positives, self.reliable_negatives_, rng)
            self.n_iter_ += 1
            if self.n_iter_ == self.max_iter or reliable.all():
                break
            found = positive_scores(self.estimator_, take(X, unlabeled[~reliable])) <= 0.5
            if found.sum() <= self.tol * len(unlabeled):
                break
            reliable[~reliable] = found

    def _spy(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> np.ndarray:
        """Which of the unlabeled are reliable negatives. The lowest scored always is."""
        positives, spies = set_aside(positives, self.spies, rng)
        model = self._train(X, positives, np.concatenate([unlabeled, spies]), rng)
        scores = positive_scores(model, take(X, unlabeled))
        bar = np.quantile(positive_scores(model, take(X, spies)), self.quantile)
        return scores <= max(bar, scores.min())
