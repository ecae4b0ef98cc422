"""Gaussian naive Bayes over node pairs, from a count for each node."""

import numpy as np
from scipy.special import expit

from pulink.classifiers.base import PairClassifier

SMOOTHING = 1e-9  # of the largest variance, as in scikit-learn


class PairNaiveBayes(PairClassifier):
    """scikit-learn's `GaussianNB` on the concatenated vectors of node pairs."""

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        vectors = self.embedding_.astype(np.float64)
        floor = SMOOTHING * max(_moments(vectors, ends)[1].max() for ends in pairs.T) or SMOOTHING

        def log_likelihoods(ends: np.ndarray) -> np.ndarray:
            mean, variance = _moments(vectors, ends)
            variance += floor
            return -((vectors - mean) ** 2 / variance + np.log(variance)).sum(axis=1) / 2

        self.prior_log_odds_ = np.log(positive.sum() / (~positive).sum())
        self.log_odds_ = [
            log_likelihoods(ends[positive]) - log_likelihoods(ends[~positive]) for ends in pairs.T
        ]

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        as_u, as_v = self.log_odds_
        return expit(self.prior_log_odds_ + as_u[pairs[:, 0]] + as_v[pairs[:, 1]])


def _moments(vectors: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of `vectors[ends]`."""
    counts = np.bincount(ends, minlength=len(vectors))
    mean = np.average(vectors, axis=0, weights=counts)
    return mean, np.average((vectors - mean) ** 2, axis=0, weights=counts)
