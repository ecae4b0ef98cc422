"""Short paths that count for more where their links are heavy."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, of_both_ends
from pulink.predictor.features.products import inverse, scaled, weighted_paths
from pulink.threads import Threads


class WeightedWalks:
    """Paths under a weight for each edge: W is their matrix, and s its row sums, the strengths."""

    def __init__(self, graph: Graph, weights: np.ndarray) -> None:
        self._matrix = graph.matrix(weights)
        self.strengths = self._matrix.sum(axis=1)
        self._step = scaled(self._matrix, columns=inverse(self.strengths))

    def columns(self, name: str, pairs: np.ndarray, threads: Threads) -> Columns:
        paths = weighted_paths(self._step, self._matrix, self._step, pairs, threads)
        scale = inverse(np.sqrt(self.strengths))
        relative = scale[pairs[:, 0]] * scale[pairs[:, 1]]
        return of_both_ends({f"{name}_strength": self.strengths}, pairs) | {
            f"{name}_allocation": paths.two,  # the sum of W[u, w] W[w, v] / s(w)
            f"{name}_relative_allocation": paths.two * relative,
            f"{name}_paths_of_three": paths.three,  # of W[u, w] W[w, x] W[x, v] / (s(w) s(x))
            f"{name}_relative_paths_of_three": paths.three * relative,
        }


class Weights(Block):
    """Weights count in units of a light link, on a logarithmic scale and as they are."""

    @staticmethod
    def suits(graph: Graph) -> bool:
        return graph.weights is not None

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        assert graph.weights is not None
        weights = graph.weights / (np.quantile(graph.weights, 0.1) if len(graph.edges) else 1)
        self._degrees = graph.degrees
        self._walks = {
            "log": WeightedWalks(graph, np.log1p(weights)),
            "plain": WeightedWalks(graph, weights.clip(1e-6, 1e6)),
        }

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        means = self._walks["log"].strengths * inverse(self._degrees)
        columns = of_both_ends({"mean_weight": means}, pairs)
        for name, walks in self._walks.items():
            columns |= walks.columns(name, pairs, threads)
        return columns
