"""The graph that every other part works on."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from pulink.errors import InputError
from pulink.graph.data import Attribute, Events, Similarity
from pulink.graph.pairs import Pairs, find
from pulink.graph.related import Related


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes numbered 0 to n - 1, their links, and whatever else is known of either.

    Attributes:
        ids: The user's id for each node.
        edges: Each link once, in sorted order, as a row (u, v); u < v unless `directed`.
        n_left: In a bipartite graph, the first so many nodes form one side. Otherwise None.
        notes: What reading the network merged, dropped or ignored, in sentences.
        non_links: Pairs that the user says are not linked, in the form of `edges`.
        weights: A positive number for each edge. With `events`, the sum over the edge's events.
        labels: A name for each node, or "" where it has none.
        end_names: What the source called its two columns of ids, such as ("user", "item").
        read_with: The options with which its links were read, such as `columns`.
    """

    ids: np.ndarray
    edges: np.ndarray
    n_left: int | None = None
    notes: tuple[str, ...] = ()
    directed: bool = False
    non_links: np.ndarray = field(default_factory=lambda: np.empty((0, 2), np.int64))
    weights: np.ndarray | None = None
    events: Events | None = None
    attributes: tuple[Attribute, ...] = ()
    similarities: tuple[Similarity, ...] = ()
    labels: np.ndarray | None = None
    end_names: tuple[str, str] | None = None
    related: Related | None = None
    read_with: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.directed and self.n_left is not None:
            raise InputError("a bipartite graph is not directed: its sides tell the ends apart")
        m, n, weights, events = len(self.edges), self.n_nodes, self.weights, self.events
        if self.pairs.is_link(self.non_links).any():
            raise InputError("a pair cannot be both a link and a known non-link")
        if weights is not None and (weights.shape != (m,) or not (weights > 0).all()):
            raise InputError("weights must hold a positive number for each edge")
        if events is not None:
            counts = np.bincount(events.edge, minlength=m)
            if len(counts) > m or not counts.all() or not (np.diff(events.time) >= 0).all():
                raise InputError("events must be in order of time, with at least one for each edge")
        rows = [one.values.shape[0] for one in self.attributes]
        rows += [one.values.shape[0] for one in self.similarities]
        if {*rows, n if self.labels is None else len(self.labels)} != {n}:
            raise InputError("attributes, similarities and labels need a row for each node")
        if self.related and self.related.n_own != n:
            raise InputError("the related networks are numbered for another graph's nodes")

    @property
    def n_nodes(self) -> int:
        return len(self.ids)

    @cached_property
    def pairs(self) -> Pairs:
        """Which pairs of nodes may link, and which of them are settled."""
        return Pairs(self.n_nodes, self.n_left, self.directed, self.edges, self.non_links)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The symmetric 0/1 matrix, which ignores direction, as float32 with sorted indices."""
        matrix = self.matrix(np.ones(len(self.edges)))
        matrix.data[:] = 1
        return matrix

    @cached_property
    def degrees(self) -> np.ndarray:
        """Each node's number of neighbours."""
        if self.directed:
            return np.diff(self.adjacency.indptr).astype(np.int64)
        return np.bincount(self.edges.ravel(), minlength=self.n_nodes)

    @cached_property
    def reached(self) -> np.ndarray:
        """A mask of the nodes that have a link, here or in a related network."""
        return self.degrees + (self.related.degrees if self.related else 0) > 0

    @cached_property
    def first_times(self) -> np.ndarray:
        """When each edge was first recorded."""
        assert self.events is not None
        times = np.full(len(self.edges), np.inf)
        np.minimum.at(times, self.events.edge, self.events.time)
        return times

    def matrix(self, values: np.ndarray) -> sparse.csr_array:
        """`adjacency` with each edge's value for 1. A link's two directions add up."""
        rows, columns = np.concatenate([self.edges[:, ::-1], self.edges], dtype=np.int32).T
        both = np.concatenate([values, values], dtype=np.float32)
        return sparse.csr_array((both, (rows, columns)), shape=(self.n_nodes, self.n_nodes))

    def subset(self, kept: np.ndarray) -> "Graph":
        """The same nodes with the edges that the mask `kept` marks, and those edges' data."""
        events = self.events
        if events is not None:
            events = events.subset(kept[events.edge])
            events = events._replace(edge=(kept.cumsum() - 1)[events.edge])
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, edges=self.edges[kept], weights=weights, events=events)

    def with_events(self, kept: np.ndarray) -> "Graph":
        """The graph as it would be if only the events that the mask `kept` marks had happened."""
        assert self.events is not None
        events = self.events.subset(kept)
        linked = np.bincount(events.edge, minlength=len(self.edges)) > 0
        events = events._replace(edge=(linked.cumsum() - 1)[events.edge])
        weights = None if self.weights is None else np.bincount(events.edge, events.weight)
        related = self.related and self.related.until(events.time.max(initial=-np.inf))
        edges = self.edges[linked]
        return replace(self, edges=edges, weights=weights, events=events, related=related)

    def with_edges(self, pairs: np.ndarray) -> "Graph":
        """The same nodes, linked by `pairs` in any order. With edge data, they must be edges."""
        if self.weights is None and self.events is None:
            return replace(self, edges=self.pairs.distinct(pairs))
        rows = find(self.pairs.keys(pairs), self.pairs.keys(self.edges))
        if (rows < 0).any():
            raise InputError("a pair that is not an edge has no weight or time to keep")
        return self.subset(np.bincount(rows, minlength=len(self.edges)) > 0)
