"""node2vec (Grover and Leskovec, 2016)."""

from dataclasses import dataclass

import numpy as np

from pulink.embeddings.walks import WalkEmbedding
from pulink.graph.graph import Graph
from pulink.kernels import kernel, random_below, random_unit


@dataclass(kw_only=True, eq=False)
class Node2Vec(WalkEmbedding):
    """Skip-gram over random walks that remember the node they came from.

    A step back to that node weighs 1 / `p`, a step to one of its neighbours 1, and any other
    1 / `q`; with both at 1 this is DeepWalk. `WalkEmbedding` describes the other settings.
    Isolated nodes get zeros.
    """

    p: float = 1.0
    q: float = 0.5

    def check_settings(self) -> None:
        super().check_settings()
        self._require_numbers("p", "q")

    def _walk(self, graph: Graph, starts: np.ndarray, stream: np.ndarray) -> np.ndarray:
        links, weights = graph.adjacency, (1 / self.p, 1.0, 1 / self.q)
        return biased_walks(links.indptr, links.indices, starts, self.walk_length, weights, stream)


@kernel()
def biased_walks(
    bounds: np.ndarray,
    neighbours: np.ndarray,
    starts: np.ndarray,
    length: int,
    weights: tuple[float, float, float],
    stream: np.ndarray,
) -> np.ndarray:
    """Walks whose steps have `weights` for landing 0, 1 or 2 links from the previous node."""
    walks = np.empty((len(starts), length), np.int32)
    for row, node in enumerate(starts):
        walks[row, 0] = node
        choice = random_below(stream, bounds[node + 1] - bounds[node])
        walks[row, 1] = neighbours[bounds[node] + choice]
        for step in range(2, length):
            previous, current = walks[row, step - 2], walks[row, step - 1]
            known = neighbours[bounds[previous] : bounds[previous + 1]]
            choices = neighbours[bounds[current] : bounds[current + 1]]
            walks[row, step] = _draw(choices, previous, known, weights, stream)
    return walks


@kernel(forceinline=True)
def _draw(
    choices: np.ndarray,
    previous: int,
    known: np.ndarray,
    weights: tuple[float, float, float],
    stream: np.ndarray,
) -> int:
    """An exact draw with no table: by rejection, or by a scan once that has cost as much."""
    lightest, heaviest = min(weights), max(weights)
    for _ in range(len(choices)):
        choice = choices[random_below(stream, len(choices))]
        height = random_unit(stream) * heaviest
        if height < lightest or height < weights[_distance(choice, previous, known)]:
            return choice
    chosen, total = choices[0], 0.0
    for choice in choices:
        weight = weights[_distance(choice, previous, known)]
        total += weight
        if random_unit(stream) * total < weight:
            chosen = choice
    return chosen


@kernel(forceinline=True)
def _distance(node: int, previous: int, known: np.ndarray) -> int:
    """0 for the previous node, 1 for one of its sorted neighbours `known`, otherwise 2."""
    if node == previous:
        return 0
    at, span = 0, len(known)
    while span > 1:  # a binary search without branches to mispredict
        half = span // 2
        at += half * (known[at + half] <= node)
        span -= half
    return 1 if known[at] == node else 2
