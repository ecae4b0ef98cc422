"""Where walks look for pairs that are likely to link."""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.predictor.features.nearest import strongest
from pulink.predictor.features.similarity import has_node_data, nearest_nodes

SIMILAR = 5  # nodes to which a walk may step as if they were neighbours
RECENT = 0.05  # of all links: those that were active while so many arrived


def routes(graph: Graph) -> list[sparse.csr_array]:
    """Symmetric 0/1 matrices: the links, those with steps to similar nodes, and the recent ones."""
    found = [graph.adjacency]
    if has_node_data(graph):
        similar = strongest(nearest_nodes(graph), SIMILAR)
        found.append(((graph.adjacency + similar + similar.T) > 0).astype(np.float32))
    if graph.events is not None:
        since = np.quantile(graph.first_times, 1 - RECENT)
        found.append(graph.with_events(graph.events.time >= since).adjacency)
    return found
