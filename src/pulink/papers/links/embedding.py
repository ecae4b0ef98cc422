"""The embeddings that each protocol allows."""

import numpy as np

from pulink.config.components import Entry, build
from pulink.evaluation.splits import Splits
from pulink.graph.graph import Graph
from pulink.seeds import derive_seed


def embed(
    entry: Entry, graph: Graph, splits: Splits | None, dimension: int, seed: int
) -> np.ndarray:
    """An embedding of each fold's observed edges, stacked. Without splits, one of all edges."""
    graphs = (fold.observed_graph(graph) for fold in splits.folds()) if splits else [graph]
    return np.stack(
        [
            build(
                entry, dimension=dimension, random_state=derive_seed(seed, "embedding", number)
            ).fit_transform(visible)
            for number, visible in enumerate(graphs)
        ]
    )
