"""What all embeddings share: their interface and the checks of their settings."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pulink.checks import Checked
from pulink.errors import InputError
from pulink.graph.graph import Graph


@dataclass(kw_only=True, eq=False)
class Embedding(Checked, ABC):
    """Learns `embedding_`: a float32 row of `dimension` numbers a node, in the graph's order."""

    dimension: int = 64
    random_state: int | None = None

    def fit(self, graph: Any) -> Self:
        """Train on a Graph, or on anything that `read_graph` reads."""
        self.check_settings()
        if not isinstance(graph, Graph):
            from pulink.io.networks.read import read_graph

            graph = read_graph(graph)
        vectors = self._train(graph, np.random.default_rng(self.random_state))
        if not np.isfinite(vectors).all():
            raise InputError(f"{type(self).__name__} diverged. Lower its learning_rate.")
        self.embedding_ = vectors
        return self

    def fit_transform(self, graph: Any) -> np.ndarray:
        """Train, and return `embedding_`."""
        return self.fit(graph).embedding_

    def check_settings(self) -> None:
        """Raise an InputError for a setting that cannot work."""
        self._require_counts("dimension")
        if self.random_state is not None:
            self._require_counts("random_state", least=0)

    @abstractmethod
    def _train(self, graph: Graph, rng: np.random.Generator) -> np.ndarray: ...
