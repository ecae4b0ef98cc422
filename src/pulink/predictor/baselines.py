"""The simple scores that the model must beat, given the data that it had."""

import numpy as np

from pulink.graph.baselines import (
    classical_scores,
    direction_scores,
    recency_scores,
    similar_nodes_vote,
)
from pulink.graph.graph import Graph
from pulink.predictor.features.metapaths import sum_of_paths
from pulink.predictor.features.similarity import has_node_data, nearest_nodes, pair_similarity
from pulink.threads import Threads


def baseline_scores(graph: Graph, pairs: np.ndarray, threads: Threads) -> dict[str, np.ndarray]:
    """The classical scores, and those for each further kind of data that the graph holds."""
    scores = classical_scores(graph, pairs, threads)
    if graph.directed:
        scores |= direction_scores(graph, pairs)
    if graph.events is not None:
        scores |= recency_scores(graph, pairs)
    if has_node_data(graph):
        scores["similar_nodes_vote"] = similar_nodes_vote(graph, nearest_nodes(graph), pairs)
        if graph.n_left is None:  # similarity is between nodes of one side
            scores["attribute_similarity"] = pair_similarity(graph, pairs, threads)
    if graph.related is not None:
        scores["sum_of_paths"] = sum_of_paths(graph, pairs, threads)
    return scores
