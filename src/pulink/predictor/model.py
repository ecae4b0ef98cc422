"""`LinkPredictor`: from a network to a ranking of the links that it lacks."""

from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator

from pulink.graph.read import read_graph
from pulink.predictor.crossfit import CrossFit
from pulink.predictor.threads import Threads


class LinkPredictor(BaseEstimator):
    def __init__(self, *, random_state: int = 0, n_jobs: int | None = None) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, network: Any) -> Self:
        self.graph_ = read_graph(network)
        self._model = CrossFit(
            self.graph_, self.random_state, Threads(effective_n_jobs(self.n_jobs))
        )
        return self

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._model.score(np.asarray(pairs))
