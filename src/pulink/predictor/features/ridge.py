"""Each node's row of the adjacency matrix, predicted from the rows of the nodes like it.

This is kernel ridge regression, and the only place where n x n arrays are built.
"""

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, both_ways
from pulink.threads import Threads

MOST_NODES = 3000
MOST_COST = 1e5  # n cubed may be this many times the edges
ROUNDS = ((2, 1.0), (4, 2.0), (2, 1.0))  # a power of the cosine, and a penalty
FLOOR = 0.01  # under similarities, whose powers would otherwise be slow subnormal numbers


class Ridge(Block):
    """The kernel is first a cosine of the links, then of each denoised prediction in turn."""

    @staticmethod
    def suits(graph: Graph) -> bool:
        return graph.n_nodes <= MOST_NODES and graph.n_nodes**3 <= MOST_COST * len(graph.edges)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        rows = links = graph.adjacency.toarray()
        self._predictions = {}
        for number, (power, penalty) in enumerate(ROUNDS, start=1):
            predicted = left_out_ridge(cosines(rows) ** power, penalty, graph.degrees) @ links
            self._predictions[f"round_{number}"], rows = predicted, _denoised(predicted, links)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        u, v = np.ascontiguousarray(pairs.T, np.intp)
        columns: Columns = {}
        for name, predicted in self._predictions.items():
            columns |= both_ways(name, predicted[u, v], predicted[v, u])
        return columns


def cosines(rows: np.ndarray) -> np.ndarray:
    """Cosine similarities, shrunk for short rows."""
    gram = rows @ rows.T
    lengths = np.sqrt(gram.diagonal() + 2)
    return np.maximum(gram / np.outer(lengths, lengths), FLOOR)


def left_out_ridge(kernel: np.ndarray, penalty: float, degrees: np.ndarray) -> np.ndarray:
    """The weights with which each row is predicted from all the others that have a link."""
    from scipy import linalg

    penalties = np.where(degrees > 0, penalty, 1e3).astype(np.float32)
    precision = linalg.inv(kernel + np.diag(penalties), check_finite=False)
    weights = precision / -precision.diagonal()[:, None]
    np.fill_diagonal(weights, 0)
    return weights


def _denoised(predicted: np.ndarray, links: np.ndarray) -> np.ndarray:
    """Both ends' predictions, on a scale where most links reach 1."""
    both = predicted + predicted.T
    typical = max(np.quantile(np.append(both[links > 0], 0), 0.7), FLOOR)
    return np.clip(both / typical, FLOOR**2, 1)
