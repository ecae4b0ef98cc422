"""How alike nodes are, by what the user knows of them. None of this depends on the links."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from pulink.graph.baselines import row_products as sparse_row_products
from pulink.graph.data import Attribute
from pulink.graph.graph import Graph
from pulink.predictor.features.nearest import nearest, strongest
from pulink.predictor.features.products import inverse, row_products, scaled, unit_rows
from pulink.predictor.features.spectral import eigenpairs
from pulink.threads import Threads

RANK = 128
NEAREST = 40
KNOTS = 8  # a number is shared between the two nearest of so many quantiles of its column
GROUPS = {"words": ["words"], "traits": ["category", "numbers"], "vector": ["vector"]}

Matrix = Any  # a dense array or a sparse one


class Likeness:
    """One similarity S between nodes, from 0 to 1: a matrix, or the cosine of rows of features."""

    def __init__(self, name: str, values: Matrix, n_left: int | None, square: bool = False) -> None:
        self.name, self._values, self._n_left, self._square = name, values, n_left, square

    @cached_property
    def vectors(self) -> np.ndarray:
        """Unit rows of at most RANK columns, whose products come close to S."""
        values = self._values
        if not self._square and values.shape[1] <= RANK:
            return unit_rows(values.toarray() if sparse.issparse(values) else values)

        def times(basis: np.ndarray) -> np.ndarray:
            return values @ basis + basis if self._square else values @ (values.T @ basis)

        with threadpool_limits(1):
            sizes, vectors = eigenpairs(times, values.shape[0], RANK, np.random.default_rng(0))
        known = abs(values).sum(axis=1) > 0
        return unit_rows(vectors * np.sqrt(sizes.clip(0)) * known[:, None])

    def candidates(self) -> sparse.csr_array:
        """S for each node's NEAREST most similar nodes on its own side."""
        if self._square:
            return strongest(self._values, NEAREST)
        with threadpool_limits(1):
            return nearest(self._values, self.vectors, self._n_left, NEAREST)

    def of(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        if self._square:
            return self._values[pairs[:, 0], pairs[:, 1]] if len(pairs) else np.empty(0)
        if sparse.issparse(self._values):
            return sparse_row_products(self._values, self._values, pairs)
        return row_products(self._values, self._values, pairs, threads)[0]

    def dense(self) -> np.ndarray:
        matrix = self._values if self._square else self._values @ self._values.T
        matrix = matrix.toarray() if sparse.issparse(matrix) else matrix.clip(0)
        np.fill_diagonal(matrix, 1)
        return matrix


def has_node_data(graph: Graph) -> bool:
    return bool(graph.attributes or graph.similarities)


def likenesses(graph: Graph) -> list[Likeness]:
    """A likeness for each kind of node data that the graph has."""
    return _latest(_NodeData(graph)).likenesses if has_node_data(graph) else []


def nearest_nodes(graph: Graph) -> sparse.csr_array:
    """`pair_similarity` for each node's NEAREST most similar nodes."""
    return _latest(_NodeData(graph)).nearest


def pair_similarity(graph: Graph, pairs: np.ndarray, threads: Threads) -> np.ndarray:
    return np.mean([likeness.of(pairs, threads) for likeness in likenesses(graph)], axis=0)


class _NodeData:
    """A graph's node data, equal to that of its holdouts, so that the work on it is done once."""

    def __init__(self, graph: Graph) -> None:
        self._attributes, self._similarities = graph.attributes, graph.similarities
        self._n_left = graph.n_left
        self._key = (*map(id, self._attributes), *map(id, self._similarities), self._n_left)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NodeData) and self._key == other._key

    @cached_property
    def likenesses(self) -> list[Likeness]:
        found = []
        for name, kinds in GROUPS.items():
            if parts := [_encoded(a) for a in self._attributes if a.kind in kinds]:
                found.append(Likeness(name, _joined(parts), self._n_left))
        matrices = [one.values / max(one.values.max(), 1e-30) for one in self._similarities]
        if matrices:
            share = inverse(np.sqrt(np.sum([np.diff(m.indptr) > 0 for m in matrices], axis=0)))
            mean = scaled(sum(matrices[1:], matrices[0]), share, share)
            found.append(Likeness("similarity", mean, self._n_left, square=True))
        return found

    @cached_property
    def nearest(self) -> sparse.csr_array:
        first, *others = (likeness.candidates() for likeness in self.likenesses)
        if not others:
            return first
        union = sum(others, first)
        pairs = np.column_stack(union.tocoo().coords)
        union.data = np.mean([kind.of(pairs, Threads()) for kind in self.likenesses], 0).clip(0)
        return strongest(union, NEAREST)


@lru_cache(maxsize=1)
def _latest(data: _NodeData) -> _NodeData:
    """The equal object of the last call, with what it has computed; or else `data`."""
    return data


def _encoded(attribute: Attribute) -> Matrix:
    """Rows whose cosine says how alike two nodes are in this attribute."""
    values = attribute.values
    if attribute.kind == "vector":
        return np.nan_to_num(values - np.nanmean(values, axis=0)).astype(np.float32)
    if attribute.kind == "numbers":
        return sparse.hstack([_between_knots(column) for column in values.T], format="csr")
    counts = sparse.csr_array(values, dtype=np.float32, copy=True)
    counts.data = np.log1p(np.abs(counts.data))
    nodes = np.bincount(counts.indices, minlength=counts.shape[1])
    return scaled(counts, columns=np.log((1 + counts.shape[0]) / (1 + nodes)) + 1)  # TF-IDF


def _between_knots(column: np.ndarray) -> sparse.csr_array:
    (rows,) = np.nonzero(~np.isnan(column))
    knots = np.unique(np.quantile(column[rows], np.linspace(0, 1, KNOTS))) if len(rows) else [0]
    below, above = np.divmod(np.interp(column[rows], knots, range(len(knots))), 1)
    places = np.tile(rows, 2), np.append(below, below + 1).astype(int)
    shares = np.sqrt(np.append(1 - above, above), dtype=np.float32)
    return sparse.csr_array((shares, places), shape=(len(column), KNOTS + 1))


def _joined(parts: Sequence[Matrix]) -> Matrix:
    """Unit rows in which each part counts alike."""

    def unit(rows: Matrix) -> Matrix:
        if not sparse.issparse(rows):
            return unit_rows(rows)
        return scaled(rows, inverse(np.sqrt((rows * rows).sum(axis=1))))

    parts = [unit(part) for part in parts]
    return unit(
        sparse.hstack(parts, format="csr") if sparse.issparse(parts[0]) else np.hstack(parts)
    )
