"""Embeddings learned from the nodes that meet on random walks."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pulink.embeddings.base import Embedding
from pulink.embeddings.skipgram import train_skipgram
from pulink.graph.graph import Graph
from pulink.kernels import kernel, random_below, random_stream

STEPS_A_BATCH = 2**14


@dataclass(kw_only=True, eq=False)
class WalkEmbedding(Embedding):
    """Skip-gram over `n_walks` walks of `walk_length` nodes from each node that has an edge.

    Nodes up to `window` steps apart form pairs, the nearer ones more often. Walks are made and
    used in batches, so memory does not grow with their number.
    """

    n_walks: int = 10
    walk_length: int = 80
    window: int = 10
    negatives: int = 5
    learning_rate: float = 0.025

    @abstractmethod
    def _walk(self, graph: Graph, starts: np.ndarray, stream: np.ndarray) -> np.ndarray:
        """A row of `walk_length` nodes for each start."""

    def check_settings(self) -> None:
        super().check_settings()
        self._require_counts("n_walks", "window", "negatives")
        self._require_counts("walk_length", least=2)
        self._require_numbers("learning_rate")

    def _train(self, graph: Graph, rng: np.random.Generator) -> np.ndarray:
        return train_skipgram(
            self._batches(graph, rng),
            graph.degrees,
            dimension=self.dimension,
            negatives=self.negatives,
            learning_rate=self.learning_rate,
            rng=rng,
        )

    def _batches(
        self, graph: Graph, rng: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, float]]:
        linked = np.flatnonzero(graph.degrees)
        stream = random_stream(int(rng.integers(2**63)))
        size = max(1, STEPS_A_BATCH // self.walk_length)
        for _ in range(self.n_walks):
            for starts in np.split(rng.permutation(linked), range(size, len(linked), size)):
                pairs = window_pairs(self._walk(graph, starts, stream), self.window, stream)
                yield pairs, len(starts) / (self.n_walks * len(linked))


@kernel()
def window_pairs(walks: np.ndarray, window: int, stream: np.ndarray) -> np.ndarray:
    """Rows (nearby node, centre) for each place on each walk, within a reach of 1 to `window`."""
    length = walks.shape[1]
    pairs = np.empty((walks.size * min(2 * window, length), 2), np.int32)
    count = 0
    for walk in walks:
        for centre in range(length):
            reach = 1 + random_below(stream, window)
            for near in range(max(0, centre - reach), min(length, centre + reach + 1)):
                if near != centre:
                    pairs[count, 0], pairs[count, 1] = walk[near], walk[centre]
                    count += 1
    return pairs[:count]
