"""The numbers by which the model judges a pair of nodes."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pulink.graph.graph import Graph
from pulink.predictor import local, spectral
from pulink.threads import Threads

CHUNK = 2**13  # pairs whose features are held at a time

# The first columns of a feature matrix, which the sampler's density is made of.
DEGREE_PRODUCT, WALKS_2, WALKS_3 = range(3)


class Features:
    """Features of any pairs of one graph. They do not depend on the order within a pair."""

    def __init__(self, graph: Graph, *, ridge: bool, seed: int) -> None:
        rng = np.random.default_rng(seed)
        self.graph = graph
        self._degrees = graph.degrees.astype(np.float32)
        self._values, self._vectors = spectral.eigenpairs(graph, rng)
        self._ranks = np.minimum(spectral.RANKS, len(self._values))
        lengths = np.cumsum((self._vectors * self._values) ** 2, axis=1)[:, self._ranks - 1]
        self._lengths = np.sqrt(lengths.T, order="C") + 1e-12
        self._positions = spectral.diffused_positions(graph, rng)
        self._ridges = spectral.ridge_reconstructions(graph) if ridge else []
        # In the double cover, u meets v's first copy by even walks and its second by odd ones.
        cover = sparse.block_array([[None, graph.adjacency], [graph.adjacency, None]])
        self._even, self._odd = connected_components(cover, directed=False)[1].reshape(2, -1)
        component = np.minimum(self._even, self._odd)
        self._component_size = np.bincount(component)[component]
        self._neighbour_degree = graph.adjacency @ self._degrees / np.maximum(self._degrees, 1)

    def map(
        self,
        function: Callable[[np.ndarray, np.ndarray], np.ndarray],
        pairs: np.ndarray,
        threads: Threads,
    ) -> np.ndarray:
        """Apply `function` to the pairs and their feature matrix, a chunk of rows at a time."""
        pairs = self._oriented(pairs)
        of_pairs, of_nodes = local.local_evidence(self.graph, pairs, threads)
        of_nodes = np.vstack(
            [of_nodes.T, self._degrees, self._neighbour_degree, self._lengths[-1]], dtype=np.float32
        )

        def apply(rows: slice) -> np.ndarray:
            return function(pairs[rows], self._matrix(pairs[rows], of_pairs[rows], of_nodes))

        chunks = [slice(start, start + CHUNK) for start in range(0, len(pairs), CHUNK)]
        return np.concatenate(threads.map(apply, chunks, "Scoring"))

    def _oriented(self, pairs: np.ndarray) -> np.ndarray:
        """Each pair with its left node first, or else its node of higher degree."""
        u, v = pairs.T
        rank = np.arange(self.graph.n_nodes)
        if self.graph.n_left is None:
            rank -= self.graph.degrees * self.graph.n_nodes
        return np.where((rank[u] > rank[v])[:, None], pairs[:, ::-1], pairs).astype(np.int32, "C")

    def _matrix(self, pairs: np.ndarray, of_pairs: np.ndarray, of_nodes: np.ndarray) -> np.ndarray:
        u, v = np.ascontiguousarray(pairs.T, np.intp)
        forth, back = np.ascontiguousarray(of_pairs.transpose(1, 2, 0))
        du, dv = self._degrees[u], self._degrees[v]
        exact = np.where(du >= dv, forth[: local.COHESION], back[: local.COHESION])
        shared, product = exact[local.SHARED], du * dv
        per_u, per_v = 1 / np.maximum(du, 1), 1 / np.maximum(dv, 1)
        votes = slice(local.PEERS, local.DIFFUSION)
        columns = [
            product,
            exact[local.WALKS_2],
            exact[local.WALKS_3],
            shared,
            shared * per_u,
            shared * per_v,
            exact[local.WALKS_2] * np.sqrt(per_u * per_v),
            exact[local.WALKS_3] * per_u * per_v,
            (forth[local.COHESION] + back[local.COHESION]) / np.maximum(shared, 1),
            forth[local.LIKENESS] * per_v,
            back[local.LIKENESS] * per_u,
            forth[local.DIFFUSION] * per_v + back[local.DIFFUSION] * per_u,
            forth[local.DIFFUSION] * du + back[local.DIFFUSION] * dv,
            forth[local.BEST_LIKENESS],
            back[local.BEST_LIKENESS],
            *forth[votes],
            *back[votes],
            *(forth[votes] + back[votes]),
            *of_nodes.take(u, axis=1),
            *of_nodes.take(v, axis=1),
            *self._distant(pairs, u, v),
        ]
        return np.array(columns, np.float32).T

    def _distant(self, pairs: np.ndarray, u: np.ndarray, v: np.ndarray) -> list[np.ndarray]:
        products, values = spectral.block_products, self._values
        reconstructions = products(self._vectors, values, self._ranks, pairs).cumsum(axis=0)
        overlaps = products(self._vectors, values**2, self._ranks, pairs).cumsum(axis=0)
        width = self._positions.shape[1]
        stages = np.arange(spectral.DIFFUSION_WIDTH, width + 1, spectral.DIFFUSION_WIDTH)
        return [
            *reconstructions,
            *(overlaps / (self._lengths.take(u, axis=1) * self._lengths.take(v, axis=1))),
            *products(self._positions, np.ones(width, np.float32), stages, pairs),
            self._even[u] == self._odd[v],
            np.minimum(self._component_size[u], self._component_size[v]) / self.graph.n_nodes > 0.1,
            *(ridge[u, v] for ridge in self._ridges),
            *(ridge[v, u] for ridge in self._ridges),
            *(ridge[u, v] + ridge[v, u] for ridge in self._ridges),
        ]
