"""The rating that a user would give an item, from Bayesian PMF."""

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pulink.graph.graph import Graph
from pulink.ratings.bayesian import BayesianPMF

LEVEL = 0.9
MOST_SAMPLED_ROWS = 30_000_000  # users and items times samples, at 40 bytes each
SAMPLES = (30, 150)


class RatingEstimates:
    """Predicts a rating as if it were given right after the user's latest one."""

    def __init__(self, graph: Graph, seed: int) -> None:
        assert graph.weights is not None
        times = None if graph.events is None else graph.first_times
        n_samples = int(np.clip(MOST_SAMPLED_ROWS // graph.n_nodes, *SAMPLES))
        self._model = BayesianPMF(
            n_samples=n_samples, biases=True, implicit=True, random_state=seed % 2**32
        )
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            self._model.fit(graph.edges, graph.weights, times)
        self._latest = None
        if times is not None:
            self._latest = np.full(graph.n_nodes, times.min())
            np.maximum.at(self._latest, graph.edges[:, 0], times)

    def of(self, pairs: np.ndarray) -> pd.DataFrame:
        """Each pair's rating and interval, in the unit of the graph's weights."""
        times = None if self._latest is None else self._latest[pairs[:, 0]]
        low, high = self._model.predict_interval(pairs, LEVEL, times).T
        rating = self._model.predict(pairs, times)
        return pd.DataFrame({"predicted_rating": rating, "rating_low": low, "rating_high": high})
