"""The adjacency matrix rebuilt from its leading eigenvectors, at several ranks."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, of_both_ends
from pulink.predictor.features.products import inverse, row_products, scaled, times
from pulink.threads import Threads

RANKS = (8, 24, 64, 128)
POWER_STEPS = 2


class Spectral(Block):
    """With D^-1/2 A D^-1/2 = V L V', where D holds each degree plus the mean degree."""

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        scale = (graph.degrees + graph.degrees.mean()) ** -0.5
        matrix = scaled(graph.adjacency, scale, scale)
        values, self._vectors = eigenpairs(partial(times, matrix), graph.n_nodes, RANKS[-1], rng)
        self._positions, self._ranks = self._vectors * values, np.minimum(RANKS, len(values))
        within = np.arange(len(values)) < self._ranks[:, None]
        # Dividing by the largest eigenvalue keeps the fifth powers in range.
        fading = (values / max(abs(values[0]), 1e-9)) ** 4
        self._walked, self._reach = self._positions * fading, (scale**-0.5).astype(np.float32)
        self._lengths = np.sqrt(within.astype(np.float32) @ np.square(self._positions).T)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        rebuilt, overlaps = (
            row_products(self._positions, other, pairs, threads, self._ranks).cumsum(axis=0)
            for other in (self._vectors, self._positions)
        )
        columns = of_both_ends({"length": self._lengths[-1]}, pairs)
        u, v = np.ascontiguousarray(pairs.T, np.intp)
        for i, (rank, scale) in enumerate(zip(RANKS, inverse(self._lengths + 1e-9), strict=True)):
            columns[f"reconstruction_{rank}"] = rebuilt[i].clip(0)  # (V L V')[u, v]
            columns[f"cosine_{rank}"] = overlaps[i] * scale[u] * scale[v]  # of the rows of V L
        walks = row_products(self._walked, self._vectors, pairs, threads)[0]  # (V L^5 V')[u, v]
        return columns | {"walks_of_five": walks.clip(0) * self._reach[u] * self._reach[v]}


def eigenpairs(
    apply: Callable[[np.ndarray], np.ndarray], n: int, rank: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues, and their vectors, of the symmetric linear map `apply`."""
    basis = rng.random((n, min(rank, n)), np.float32) - 0.5
    for _ in range(POWER_STEPS):
        basis = _orthonormal(apply(apply(basis)))
    values, rotation = np.linalg.eigh(basis.T @ apply(basis))
    order = np.argsort(-np.abs(values), kind="stable")
    return values[order], basis @ rotation[:, order]


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """A basis of the columns' span; directions that they lack become zero columns."""
    squares, rotation = np.linalg.eigh(vectors.T @ vectors)
    present = squares > 1e-6 * squares[-1]
    return vectors @ (rotation * (present / np.sqrt(np.where(present, squares, 1))))
