"""A score that needs no training: links are found in dense regions, and within communities.

Trained on a network's own links, a scorer trusts the nearest twins of a pair more than later
discoveries bear out. The prior looks farther.
"""

import numpy as np

from pulink.evaluation.holdouts import HORIZON
from pulink.graph.graph import Graph
from pulink.predictor.features.block import Columns

WEIGHT = 0.5  # beside the trained scorer
COMMUNITY = 1.5  # the log odds that a pair gains if walks from its two nodes end alike


def with_prior(scores: np.ndarray, graph: Graph, columns: Columns) -> np.ndarray:
    """A scorer's log odds, drawn towards the prior's. Of a node without links it says nothing."""
    density = len(graph.edges) / (len(graph.edges) + graph.pairs.n_open)
    smoothed = columns["Spectral.walks_of_five"] + density  # about the share of links around a pair
    together = columns["Connectivity.walk_cosine_6"].clip(0) ** 2
    prior = np.log(HORIZON * smoothed) + COMMUNITY * together
    warm = columns["Neighbourhoods.degree_product"] > 0
    return np.where(warm, scores + WEIGHT * (prior - scores), scores).astype(np.float32)
