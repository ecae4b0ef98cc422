"""Large-scale information network embedding (Tang and others, 2015)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pulink.embeddings.base import Embedding
from pulink.embeddings.skipgram import train_skipgram
from pulink.graph.graph import Graph

SAMPLES_A_BATCH = 2**16


@dataclass(kw_only=True, eq=False)
class LINE(Embedding):
    """Vectors that are alike for linked nodes (first order) or for shared neighbours (second).

    `order` is "first", "second" or "both", which gives each half of the dimensions. An order
    trains on `samples_per_node` random edges for each node that has one, and its vectors are
    scaled to unit length. Isolated nodes get zeros.
    """

    order: str = "both"
    samples_per_node: int = 2000
    negatives: int = 5
    learning_rate: float = 0.025

    def check_settings(self) -> None:
        super().check_settings()
        orders = ("first", "second", "both")
        self._require("order", self.order in orders, "'first', 'second' or 'both'")
        if self.order == "both":
            self._require_counts("dimension", least=2)
        self._require_counts("samples_per_node", "negatives")
        self._require_numbers("learning_rate")

    def _train(self, graph: Graph, rng: np.random.Generator) -> np.ndarray:
        if self.order != "both":
            return self._train_order(graph, self.order, self.dimension, rng)
        first = self._train_order(graph, "first", self.dimension // 2, rng)
        second = self._train_order(graph, "second", self.dimension - self.dimension // 2, rng)
        return np.hstack([first, second])

    def _train_order(
        self, graph: Graph, order: str, dimension: int, rng: np.random.Generator
    ) -> np.ndarray:
        vectors = train_skipgram(
            self._batches(graph, rng),
            graph.degrees,
            dimension=dimension,
            negatives=self.negatives,
            learning_rate=self.learning_rate,
            rng=rng,
            tied=order == "first",
        )
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.divide(vectors, lengths, out=vectors, where=lengths > 0)

    def _batches(
        self, graph: Graph, rng: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, float]]:
        arcs = np.concatenate([graph.edges, graph.edges[:, ::-1]]).astype(np.int32)
        total = self.samples_per_node * int(np.count_nonzero(graph.degrees))
        for done in range(0, total, SAMPLES_A_BATCH):
            size = min(SAMPLES_A_BATCH, total - done)
            yield arcs.take(rng.integers(len(arcs), size=size), axis=0), size / total
