"""The simple undirected graph that every other part works on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes numbered 0 to n - 1, with the user's ids beside them.

    `edges` holds each edge once, as a row (u, v) with u < v, in sorted order. In a bipartite
    graph the first `n_left` nodes form one side; otherwise `n_left` is None. `notes` says
    in sentences what reading the network merged, dropped or ignored.
    """

    ids: np.ndarray
    edges: np.ndarray
    n_left: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def n_nodes(self) -> int:
        return len(self.ids)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The symmetric 0/1 matrix, as float32 with sorted indices."""
        rows, columns = np.concatenate([self.edges[:, ::-1], self.edges]).T.astype(np.int32)
        ones = np.ones(len(rows), np.float32)
        return sparse.csr_array((ones, (rows, columns)), shape=(self.n_nodes, self.n_nodes))

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.bincount(self.edges.ravel(), minlength=self.n_nodes)

    def with_edges(self, pairs: np.ndarray) -> "Graph":
        """The same nodes, linked by `pairs`: distinct node pairs in any order and direction."""
        edges = np.sort(pairs, axis=1)
        return replace(self, edges=edges[np.lexsort(edges.T[::-1])])
