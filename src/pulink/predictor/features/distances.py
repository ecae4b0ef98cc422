"""How far apart two nodes lie in a sparse graph, such as a power grid, beyond short walks."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns
from pulink.predictor.features.connectivity import WIDTH, smoothed
from pulink.predictor.features.products import row_products
from pulink.threads import Threads

MOST_EDGES = 200_000
MOST_EDGES_PER_NODE = 3
LANDMARKS = 24
FARTHEST = 99  # also stands for no path at all
STEPS = (12, 80)


class Distances(Block):
    @staticmethod
    def suits(graph: Graph) -> bool:
        return len(graph.edges) <= min(MOST_EDGES, MOST_EDGES_PER_NODE * graph.n_nodes)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        noise = rng.standard_normal((graph.n_nodes, WIDTH), np.float32)
        self._positions = list(smoothed(graph.adjacency, noise, STEPS))
        landmarks = rng.choice(np.append(graph.adjacency.indices, 0), LANDMARKS)
        steps = dijkstra(graph.adjacency, indices=landmarks, unweighted=True)
        self._steps = np.minimum(steps, FARTHEST).astype(np.int16)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        to_u, to_v = (self._steps.take(nodes, axis=1) for nodes in pairs.T)
        gaps = np.abs(to_u - to_v)
        # The steps to random landmarks bound the shortest path, by the triangle inequality.
        columns = {"at_least": gaps.max(0), "at_most": (to_u + to_v).min(0), "gap": gaps.mean(0)}
        for steps, positions in zip(STEPS, self._positions, strict=True):
            # 1 less the cosine of where random walks from u and from v are after so many steps.
            cosines = row_products(positions, positions, pairs, threads)[0]
            columns[f"diffusion_distance_{steps}"] = np.maximum(1 - cosines, 1e-5)
        return columns
