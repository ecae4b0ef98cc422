"""How two nodes lie in the whole graph, beyond the reach of short walks."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns
from pulink.predictor.features.products import row_products, scaled, times, unit_rows
from pulink.threads import Threads

WIDTH = 32
STEPS = (6, 24)


class Connectivity(Block):
    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        noise = rng.standard_normal((graph.n_nodes, WIDTH), np.float32)
        self._positions = np.hstack(list(smoothed(graph.adjacency, noise, STEPS)))
        # In the double cover, u meets v's first copy by even walks and its second by odd ones.
        cover = sparse.block_array([[None, graph.adjacency], [graph.adjacency, None]])
        self._even, self._odd = connected_components(cover, connection="strong")[1].reshape(2, -1)
        component = np.minimum(self._even, self._odd)
        self._sizes = np.bincount(component)[component]

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        u, v = np.ascontiguousarray(pairs.T, np.intp)
        stops = WIDTH * np.arange(1, len(STEPS) + 1)
        cosines = row_products(self._positions, self._positions, pairs, threads, stops)
        return {
            # The cosine of where random walks from u and from v are after so many steps.
            **{f"walk_cosine_{steps}": row for steps, row in zip(STEPS, cosines, strict=True)},
            "odd_path": self._even[u] == self._odd[v],
            "in_large_components": np.minimum(self._sizes[u], self._sizes[v])
            > len(self._sizes) / 10,
        }


def smoothed(
    links: sparse.csr_array, vectors: np.ndarray, steps: Sequence[int]
) -> Iterator[np.ndarray]:
    """Centred unit vectors, after each node has taken its neighbourhood's mean so many times."""
    looped = links + sparse.eye_array(len(vectors), dtype=np.float32, format="csr")
    weights = looped.sum(axis=1)
    average = scaled(looped, 1 / weights)
    for step in range(1, steps[-1] + 1):
        vectors = times(average, vectors)
        if step in steps:
            vectors -= weights @ vectors / weights.sum()
            yield unit_rows(vectors)
