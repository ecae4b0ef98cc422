"""The simple scores that the model must beat, given the data that it had."""

import numpy as np

from pulink.graph.baselines import classical_scores, direction_scores, recency_scores
from pulink.graph.graph import Graph
from pulink.threads import Threads


def baseline_scores(
    graph: Graph, pairs: np.ndarray, seed: int, threads: Threads
) -> dict[str, np.ndarray]:
    """The classical scores, and those for each further kind of data that the graph holds."""
    scores = classical_scores(graph, pairs, threads)
    if graph.directed:
        scores |= direction_scores(graph, pairs)
    if graph.events is not None:
        scores |= recency_scores(graph, pairs)
    return scores
