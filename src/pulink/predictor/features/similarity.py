"""How alike nodes are, by what the user knows of them. None of this depends on the links."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from pulink.graph.baselines import row_products as sparse_row_products
from pulink.graph.data import Attribute, Similarity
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


class NodeSimilarity:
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


def has_node_data(graph: Graph) -> bool:
    return bool(graph.attributes or graph.similarities)


def node_similarities(graph: Graph) -> list[NodeSimilarity]:
    """A similarity for each kind of node data that the graph has."""
    return _similarities(graph.attributes, graph.similarities, graph.n_left)


def nearest_nodes(graph: Graph) -> sparse.csr_array:
    """`pair_similarity` for each node's NEAREST most similar nodes."""
    return _nearest(*node_similarities(graph))


def pair_similarity(graph: Graph, pairs: np.ndarray, threads: Threads) -> np.ndarray:
    return np.mean(
        [similarity.of(pairs, threads) for similarity in node_similarities(graph)], axis=0
    )


@lru_cache(maxsize=1)  # a graph's holdouts share its node data, so this is done once for all
def _similarities(
    attributes: tuple[Attribute, ...], given: tuple[Similarity, ...], n_left: int | None
) -> list[NodeSimilarity]:
    found = []
    for name, kinds in GROUPS.items():
        if parts := [_encoded(attribute) for attribute in attributes if attribute.kind in kinds]:
            found.append(NodeSimilarity(name, _joined(parts), n_left))
    if matrices := [one.values / max(one.values.max(), 1e-30) for one in given]:
        share = inverse(np.sqrt(np.sum([np.diff(m.indptr) > 0 for m in matrices], axis=0)))
        mean = scaled(sum(matrices[1:], matrices[0]), share, share)
        found.append(NodeSimilarity("similarity", mean, n_left, square=True))
    return found


@lru_cache(maxsize=1)
def _nearest(*similarities: NodeSimilarity) -> sparse.csr_array:
    first, *others = (similarity.candidates() for similarity in similarities)
    if not others:
        return first
    union = sum(others, first)
    pairs = np.column_stack(union.tocoo().coords)
    union.data = np.mean([kind.of(pairs, Threads()) for kind in similarities], 0).clip(0)
    return strongest(union, NEAREST)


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
