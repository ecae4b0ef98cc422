"""Structural deep network embedding (Wang, Cui and Zhu, 2016)."""

from dataclasses import dataclass

import numpy as np

from pulink.embeddings.base import Embedding
from pulink.graph.graph import Graph


@dataclass(kw_only=True, eq=False)
class SDNE(Embedding):
    """The middle layer of an autoencoder of the adjacency matrix A.

    Each of `steps` Adam steps draws `batch_size` nodes and lowers the sum of three terms:

    - first order: `alpha` A_ij |y_i - y_j|^2 over the batch's ordered pairs, y being the vectors;
    - second order: the squared errors of the rebuilt rows, an edge's error first scaled by `beta`;
    - weights: `weight_penalty` times their squares.

    `hidden` is the width of the two layers beside the middle one. `device` is "cpu" or "cuda".
    More steps are no safe bet: the network learns to rebuild missing links as absent.
    """

    hidden: int = 1000
    alpha: float = 0.01
    beta: float = 10.0
    weight_penalty: float = 1e-5
    steps: int = 500
    batch_size: int = 100
    learning_rate: float = 0.001
    device: str = "cpu"

    def check_settings(self) -> None:
        super().check_settings()
        self._require_counts("hidden", "steps", "batch_size")
        self._require_numbers("beta", "learning_rate")
        self._require_numbers("alpha", "weight_penalty", allow_zero=True)
        self._require("device", self.device in ("cpu", "cuda"), "'cpu' or 'cuda'")

    def _train(self, graph: Graph, rng: np.random.Generator) -> np.ndarray:
        from pulink.embeddings.autoencoder import Autoencoder, running_on  # torch loads slowly

        with running_on(self.device):
            network = Autoencoder(
                graph.n_nodes,
                self.hidden,
                self.dimension,
                learning_rate=self.learning_rate,
                weight_penalty=self.weight_penalty,
                rng=rng,
                device=self.device,
            )
            for _ in range(self.steps):
                nodes = rng.choice(graph.n_nodes, min(self.batch_size, graph.n_nodes), False)
                network.learn(nodes, graph.adjacency[nodes], self.alpha, self.beta)
            return network.encode(graph.adjacency)[1].cpu().numpy()
