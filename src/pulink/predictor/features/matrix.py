"""All the blocks of one graph, together."""

from collections.abc import Sequence

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns
from pulink.predictor.features.connectivity import Connectivity
from pulink.predictor.features.direction import Direction
from pulink.predictor.features.distances import Distances
from pulink.predictor.features.history import History
from pulink.predictor.features.metapaths import Metapaths
from pulink.predictor.features.neighbourhoods import Neighbourhoods
from pulink.predictor.features.ridge import Ridge
from pulink.predictor.features.similar_nodes import Similarities, SimilarNodes
from pulink.predictor.features.spectral import Spectral
from pulink.predictor.features.weights import Weights
from pulink.seeds import derive_seed
from pulink.threads import Threads

Blocks = Sequence[type[Block]]

BLOCKS: Blocks = (
    Neighbourhoods,
    Spectral,
    Connectivity,
    Distances,
    Ridge,
    Similarities,
    SimilarNodes,
    Weights,
    History,
    Direction,
    Metapaths,
)


class Features:
    def __init__(self, graph: Graph, blocks: Blocks, seed: int, threads: Threads) -> None:
        def build(block: type[Block]) -> Block:
            return block(graph, np.random.default_rng(derive_seed(seed, block.__name__)))

        self._graph = graph
        self._blocks = threads.map(build, blocks, "Describing")

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        """Each feature of each pair, named like `Spectral.cosine_8`."""
        pairs = oriented(self._graph, pairs)
        return {
            f"{type(block).__name__}.{name}": values
            for block in self._blocks
            for name, values in block.columns(pairs, threads).items()
        }


def oriented(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    """Unless order matters, each pair with its left node first, or its node of higher degree."""
    if not graph.directed:
        rank = np.arange(graph.n_nodes)
        if graph.n_left is None:
            rank -= graph.degrees * graph.n_nodes
        pairs = np.where((rank[pairs[:, 0]] > rank[pairs[:, 1]])[:, None], pairs[:, ::-1], pairs)
    return np.ascontiguousarray(pairs, np.int32)
