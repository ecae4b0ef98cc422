"""The link paper's models: an embedding, a classifier of pairs and a PU method."""

from dataclasses import dataclass

import numpy as np

from pulink.config.components import Entry, build
from pulink.evaluation.splits import by_precedence
from pulink.graph.graph import Graph
from pulink.papers.links.scoring import build_classifier
from pulink.seeds import derive_seed


@dataclass(kw_only=True)
class PaperModel:
    """Learns the observed edges against at most `unlabeled` other pairs.

    `embedding`, `classifier` and `method` are entries as under `links` in the config.
    """

    embedding: Entry
    classifier: Entry
    method: Entry
    unlabeled: int = 100_000
    random_state: int = 0

    def fit(self, graph: Graph) -> None:
        embedding, classifier, method = (
            {"settings": {}, **entry} for entry in (self.embedding, self.classifier, self.method)
        )
        seed = self.random_state
        rng = np.random.default_rng(derive_seed(seed, "pairs"))
        ordered = graph.directed or graph.n_left is not None
        self._precedence = None if ordered else rng.permutation(graph.n_nodes)
        vectors = build(embedding, random_state=derive_seed(seed, "embedding")).fit_transform(graph)
        pairs = np.concatenate([graph.edges, graph.pairs.sample(self.unlabeled, rng)])
        self._model = build(method, build_classifier(classifier, vectors), random_state=seed)
        self._model.fit(self._turned(pairs), np.arange(len(pairs)) < len(graph.edges))

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._model.score_samples(self._turned(pairs))

    def _turned(self, pairs: np.ndarray) -> np.ndarray:
        return pairs if self._precedence is None else by_precedence(pairs, self._precedence)
