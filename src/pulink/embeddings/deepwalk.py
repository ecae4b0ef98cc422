"""DeepWalk (Perozzi, Al-Rfou and Skiena, 2014)."""

from dataclasses import dataclass

import numpy as np

from pulink.embeddings.walks import WalkEmbedding
from pulink.graph.graph import Graph
from pulink.kernels import kernel, random_below


@dataclass(kw_only=True, eq=False)
class DeepWalk(WalkEmbedding):
    """Skip-gram over uniform random walks, with negative sampling for the hierarchical softmax.

    `WalkEmbedding` describes the settings. Isolated nodes get zeros.
    """

    def _walk(self, graph: Graph, starts: np.ndarray, stream: np.ndarray) -> np.ndarray:
        links = graph.adjacency
        return uniform_walks(links.indptr, links.indices, starts, self.walk_length, stream)


@kernel()
def uniform_walks(
    bounds: np.ndarray, neighbours: np.ndarray, starts: np.ndarray, length: int, stream: np.ndarray
) -> np.ndarray:
    """Walks that step to each neighbour with equal chance."""
    walks = np.empty((len(starts), length), np.int32)
    for row in range(len(starts)):
        walks[row, 0] = starts[row]
    for step in range(1, length):  # all walks advance together, so their cache misses overlap
        for row in range(len(starts)):
            node = walks[row, step - 1]
            choice = random_below(stream, bounds[node + 1] - bounds[node])
            walks[row, step] = neighbours[bounds[node] + choice]
    return walks
