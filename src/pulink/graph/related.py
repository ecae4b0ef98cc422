"""Other networks that touch a graph's nodes. They are evidence: their links are never predicted."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from pulink.errors import InputError


@dataclass(frozen=True, eq=False)
class Relation:
    """One related network, over the graph's nodes and then the outside ones.

    Attributes:
        edges: Distinct rows (u, v) with u != v, each in the direction in which it was listed.
        kinds: What to call the nodes in each of the two columns.
        weights: A positive number for each edge.
        times: When each edge was first recorded, on the scale of the graph's events.
    """

    name: str
    n_nodes: int
    edges: np.ndarray
    kinds: tuple[str, str] = ("", "")
    directed: bool = False
    weights: np.ndarray | None = None
    times: np.ndarray | None = None

    def __post_init__(self) -> None:
        edges = self.edges
        within = edges.min(initial=0) >= 0 and edges.max(initial=-1) < self.n_nodes
        if edges.shape[1:] != (2,) or not within or (edges[:, 0] == edges[:, 1]).any():
            raise InputError(f"the links of {self.name} must each join two of its nodes")

    @cached_property
    def links(self) -> sparse.csr_array:
        """Each edge's weight, from its first node to its second."""
        values = np.ones(len(self.edges)) if self.weights is None else self.weights
        values = (values / values.max(initial=0)).clip(1e-6).astype(np.float32)
        ends = tuple(self.edges.T.astype(np.int32))
        return sparse.csr_array((values, ends), shape=(self.n_nodes, self.n_nodes))

    @cached_property
    def steps(self) -> tuple[sparse.csr_array, ...]:
        """The links over the root of both ends' degrees: forth and back, or symmetric."""
        links = self.links if self.directed else self.links.maximum(self.links.T)
        leaving, arriving = (1 / np.sqrt(links.sum(axis=axis).clip(1e-6)) for axis in (1, 0))
        values = links.data * np.repeat(leaving, np.diff(links.indptr)) * arriving[links.indices]
        forth = sparse.csr_array((values, links.indices, links.indptr), links.shape, np.float32)
        return (forth, forth.T.tocsr()) if self.directed else (forth,)

    def subset(self, kept: np.ndarray) -> "Relation":
        """The relation with the edges that the mask `kept` marks."""
        weights, times = (None if a is None else a[kept] for a in (self.weights, self.times))
        return replace(self, edges=self.edges[kept], weights=weights, times=times)


@dataclass(frozen=True, eq=False)
class Related:
    """A graph's related networks. No link of theirs joins two nodes that the graph links.

    So a network that repeats the graph's links cannot give away one that is hidden.

    Attributes:
        ids: Those of the outside nodes, which are of other kinds than the graph's own. With n
            nodes in the graph, outside node i has the number n + i.
        labels: A name for each outside node, or "".
        target: What to call the graph's own relation.
        metapaths: The sequences of relations that the model follows, once it has chosen them.
    """

    relations: tuple[Relation, ...]
    ids: np.ndarray
    labels: np.ndarray
    target: str
    metapaths: np.ndarray = field(default_factory=lambda: np.empty((0, 3), np.int64))

    @property
    def n_nodes(self) -> int:
        """The graph's nodes and the outside ones."""
        return self.relations[0].n_nodes

    @property
    def n_own(self) -> int:
        return self.n_nodes - len(self.ids)

    @cached_property
    def degrees(self) -> np.ndarray:
        """The number of related links of each of the graph's own nodes."""
        n = self.n_own
        ends = np.concatenate([one.edges.ravel() for one in self.relations])
        return np.bincount(ends, minlength=n)[:n]

    def until(self, time: float) -> "Related":
        """Without the links that are known to be later than `time`."""
        relations = tuple(
            one if one.times is None else one.subset(~(one.times > time)) for one in self.relations
        )
        return self if relations == self.relations else replace(self, relations=relations)

    def emptied(self, name: str) -> "Related":
        """With no links in the relation of that name. It keeps its place, as metapaths need."""
        relations = tuple(
            one.subset(np.zeros(len(one.edges), bool)) if one.name == name else one
            for one in self.relations
        )
        return replace(self, relations=relations)

    def renumbered(self, moved: np.ndarray, n: int) -> "Related":
        """For a graph of `n` nodes with node i at `moved[i]`. One at -1 becomes an outside node."""
        gone = moved < 0
        places = np.append(moved, n + np.arange(len(self.ids)))
        places[np.flatnonzero(gone)] = n + len(self.ids) + np.arange(gone.sum())
        ids, labels = (np.append(texts, [""] * gone.sum()) for texts in (self.ids, self.labels))
        relations = tuple(
            replace(one, n_nodes=n + len(ids), edges=places[one.edges].astype(np.int32))
            for one in self.relations
        )
        return replace(self, relations=relations, ids=ids, labels=labels)

    def labelled(self, ids: np.ndarray, labels: np.ndarray) -> "Related":
        """With these labels for the outside nodes of these ids that have none yet."""
        given = dict(zip(np.asarray(ids)[::-1], labels[::-1], strict=True))
        found = [
            own or given.get(node, "") for node, own in zip(self.ids, self.labels, strict=True)
        ]
        return replace(self, labels=np.array(found, object))
