"""Graph factorisation (Ahmed and others, 2013)."""

import math
from dataclasses import dataclass

import numpy as np

from pulink.embeddings.base import Embedding
from pulink.graph.graph import Graph
from pulink.kernels import kernel


@dataclass(kw_only=True, eq=False)
class GraphFactorisation(Embedding):
    """Vectors z that lower the sum of (1 - z_u . z_v)^2 over edges plus `penalty` |z|^2 over nodes.

    Stochastic gradient descent passes over the edges `epochs` times. The method never sees a
    non-edge, so on an unweighted graph it is the weakest of the five. Isolated nodes get zeros.
    """

    penalty: float = 0.1
    epochs: int = 100
    learning_rate: float = 0.01

    def check_settings(self) -> None:
        super().check_settings()
        self._require_counts("epochs")
        self._require_numbers("learning_rate")
        self._require_numbers("penalty", allow_zero=True)

    def _train(self, graph: Graph, rng: np.random.Generator) -> np.ndarray:
        vectors = rng.standard_normal((graph.n_nodes, self.dimension), np.float32)
        vectors *= 0.1 / math.sqrt(self.dimension)
        vectors[graph.degrees == 0] = 0
        # A node's penalty is spread over its edges, so that each epoch applies it once.
        penalties = (self.penalty / np.maximum(graph.degrees, 1)).astype(np.float32)
        edges = graph.edges[rng.permutation(len(graph.edges))].astype(np.uint32)
        for _ in range(self.epochs):
            descend(vectors, edges, penalties, np.float32(self.learning_rate))
        return vectors


@kernel(fastmath={"reassoc", "contract"})  # lets the dot product use vector instructions
def descend(
    vectors: np.ndarray, edges: np.ndarray, penalties: np.ndarray, rate: np.float32
) -> None:
    """One gradient step on both ends of each edge."""
    one = np.float32(1)
    for index in range(len(edges)):
        u, v = edges[index, 0], edges[index, 1]
        product = np.float32(0)
        for j in range(vectors.shape[1]):
            product += vectors[u, j] * vectors[v, j]
        pull = rate * (one - product)
        keep_u, keep_v = one - rate * penalties[u], one - rate * penalties[v]
        for j in range(vectors.shape[1]):
            old_u, old_v = vectors[u, j], vectors[v, j]
            vectors[u, j] = keep_u * old_u + pull * old_v
            vectors[v, j] = keep_v * old_v + pull * old_u
