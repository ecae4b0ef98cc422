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
        self._predictions = []
        for power, penalty in ROUNDS:
            predicted = left_out_ridge(cosines(rows) ** power, penalty, links)
            self._predictions.append(predicted)
            denoised = predicted + predicted.T
            typical = max(np.quantile(denoised[links > 0], 0.7), FLOOR)
            rows = np.clip(denoised / typical, FLOOR**2, 1)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        u, v = np.ascontiguousarray(pairs.T, np.intp)
        columns: Columns = {}
        for number, predicted in enumerate(self._predictions, start=1):
            columns |= both_ways(f"round_{number}", predicted[u, v], predicted[v, u])
        return columns


def cosines(rows: np.ndarray) -> np.ndarray:
    """Cosine similarities, shrunk for short rows."""
    gram = rows @ rows.T
    lengths = np.sqrt(gram.diagonal() + 2)
    return np.maximum(gram / np.outer(lengths, lengths), FLOOR)


def left_out_ridge(kernel: np.ndarray, penalty: float, targets: np.ndarray) -> np.ndarray:
    """Kernel ridge regression's prediction of each row of `targets` from all the other rows."""
    from scipy import linalg

    precision = linalg.inv(kernel + penalty * np.eye(len(kernel), dtype=np.float32))
    return targets - precision @ targets / precision.diagonal()[:, None]
