"""What a block of features is."""

from abc import ABC, abstractmethod

import numpy as np

from pulink.graph.graph import Graph
from pulink.threads import Threads

Columns = dict[str, np.ndarray]


class Block(ABC):
    """Features of any pairs of one graph. A pair's values never depend on the other pairs."""

    @staticmethod
    def suits(graph: Graph) -> bool:
        """Whether the graph has what the block needs. Asked once, for all its holdouts."""
        return True

    @abstractmethod
    def __init__(self, graph: Graph, rng: np.random.Generator) -> None: ...

    @abstractmethod
    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        """A finite number for each pair (u, v), under each feature's name."""


def of_both_ends(of_nodes: Columns, pairs: np.ndarray) -> Columns:
    """Features of nodes as features of pairs."""
    ends = dict(zip("uv", np.ascontiguousarray(pairs.T, np.intp), strict=True))
    return {
        f"{name}_{end}": values.astype(np.float32).take(nodes)
        for name, values in of_nodes.items()
        for end, nodes in ends.items()
    }


def both_ways(name: str, forth: np.ndarray, back: np.ndarray) -> Columns:
    """A feature as u sees v, as v sees u, and their sum."""
    return {f"{name}_u": forth, f"{name}_v": back, name: forth + back}
