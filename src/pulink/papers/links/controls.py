"""Classical scores on the grid's folds."""

import numpy as np

from pulink.evaluation.splits import Splits
from pulink.graph.baselines import classical_scores
from pulink.graph.graph import Graph


def classical_folds(graph: Graph, splits: Splits, protocol: str) -> dict[str, np.ndarray]:
    """Each score of each fold's test pairs, from the same edges that an embedding may see."""
    folds = [
        classical_scores(
            graph if protocol == "published" else fold.observed_graph(graph), fold.test
        )
        for fold in splits.folds()
    ]
    return {name: np.concatenate([scores[name] for scores in folds]) for name in folds[0]}
