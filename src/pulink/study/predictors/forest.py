"""The usual trained rival: a random forest on the scores that need no training."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from pulink.evaluation.holdouts import FOLDS, hide_edges, random_folds
from pulink.graph.graph import Graph
from pulink.predictor.baselines import baseline_scores
from pulink.threads import Threads


@dataclass(kw_only=True)
class Forest:
    """Learns from every baseline that the graph's data allows, and from the two degrees.

    It hides a tenth of the links at a time until it has `links` examples. Each fold's links, and
    `non_edges` random pairs for each, are scored on the graph without that fold.
    """

    trees: int = 50
    min_samples_leaf: int = 20
    links: int = 2000
    non_edges: int = 20
    random_state: int = 0

    def fit(self, graph: Graph) -> None:
        rng = np.random.default_rng(self.random_state)
        features, labels, wanted = [], [], self.links
        for fold in random_folds(len(graph.edges), FOLDS, rng):
            rest, hidden = hide_edges(graph, fold)
            links = rng.permutation(hidden)[:wanted]
            pairs = np.concatenate([links, graph.pairs.sample(self.non_edges * len(links), rng)])
            features.append(_features(rest, pairs))
            labels.append(np.arange(len(pairs)) < len(links))
            if not (wanted := wanted - len(links)):
                break
        self._graph = graph
        self._forest = RandomForestClassifier(
            self.trees, min_samples_leaf=self.min_samples_leaf, random_state=self.random_state
        ).fit(np.concatenate(features), np.concatenate(labels))

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._forest.predict_proba(_features(self._graph, pairs))[:, -1]


def _features(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    degrees = graph.degrees[pairs]
    if not graph.directed and graph.n_left is None:
        degrees.sort(axis=1)
    scores = baseline_scores(graph, pairs, Threads())
    return np.array([*scores.values(), *degrees.T], np.float32).T
