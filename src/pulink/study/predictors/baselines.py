"""The scores that need no training."""

from dataclasses import dataclass

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.baselines import baseline_scores
from pulink.threads import Threads


@dataclass
class Baselines:
    """Every baseline that the graph's data allows. They share their work, and so their time."""

    def fit(self, graph: Graph) -> None:
        self.graph_ = graph

    def score_pairs(self, pairs: np.ndarray) -> dict[str, np.ndarray]:
        return baseline_scores(self.graph_, pairs, Threads())
