"""Each node's most similar nodes, without an n x n array."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from pulink.graph.selection import largest
from pulink.kernels import kernel

LEAF = 4096  # nodes that are all compared with each other
TREES = 3
ROWS = 512


def nearest(
    rows: np.ndarray | sparse.csr_array, vectors: np.ndarray, n_left: int | None, count: int
) -> sparse.csr_array:
    """The `count` largest products of each row with the others on its side.

    This is exact up to LEAF nodes a side. More are split into such groups by their `vectors`,
    in TREES ways.
    """
    n, rng = len(vectors), np.random.default_rng(0)
    found = sparse.csr_array((n, n), dtype=np.float32)
    for side in np.split(np.arange(n), [n_left] if n_left else []):
        known = side[vectors[side].any(axis=1)]
        for _ in range(TREES if len(known) > LEAF else 1):
            others, values = np.zeros((n, count), np.int32), np.zeros((n, count), np.float32)
            for leaf in _leaves(rng.permutation(known), vectors, rng):
                members = rows[leaf]
                turned = members.T.tocsr() if sparse.issparse(members) else members.T
                for start in range(0, len(leaf), ROWS):
                    block = members[start : start + ROWS] @ turned
                    block = block.toarray() if sparse.issparse(block) else block
                    block = np.ascontiguousarray(block, np.float32)
                    _keep_best(block, leaf.astype(np.int32), start, others, values)
            found = found.maximum(_as_matrix(others, values))
    return strongest(found, count)


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The `count` largest entries of each row."""
    shape = (matrix.shape[0], count)
    others, values = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
    _keep_strongest(
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32),
        matrix.data.astype(np.float32),
        others,
        values,
    )
    return _as_matrix(others, values)


def _as_matrix(others: np.ndarray, values: np.ndarray) -> sparse.csr_array:
    (n, _), kept = values.shape, values > 0
    starts = np.append(0, kept.sum(axis=1).cumsum()).astype(np.int32)
    return sparse.csr_array((values[kept], others[kept], starts), (n, n)).sorted_indices()


def _leaves(
    nodes: np.ndarray, vectors: np.ndarray, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Halve the nodes along a direction in which they differ much, until the groups are small."""
    if len(nodes) <= LEAF:
        yield nodes
        return
    some = vectors[rng.choice(nodes, 256)]
    some = some - some.mean(axis=0)
    direction = some.T @ (some @ some[0])
    for half in np.array_split(nodes[np.argsort(vectors[nodes] @ direction, kind="stable")], 2):
        yield from _leaves(half, vectors, rng)


@kernel()
def _keep_best(
    block: np.ndarray, leaf: np.ndarray, start: int, others: np.ndarray, values: np.ndarray
) -> None:
    for i in range(len(block)):
        block[i, start + i] = 0  # a node is not its own neighbour
        _fill(leaf, block[i], others[leaf[start + i]], values[leaf[start + i]])


@kernel()
def _keep_strongest(
    starts: np.ndarray,
    columns: np.ndarray,
    data: np.ndarray,
    others: np.ndarray,
    values: np.ndarray,
) -> None:
    for u in range(len(others)):
        row = slice(starts[u], starts[u + 1])
        _fill(columns[row], data[row], others[u], values[u])


@kernel()
def _fill(nodes: np.ndarray, offered: np.ndarray, others: np.ndarray, best: np.ndarray) -> None:
    """Enter the nodes of the highest `offered` values in `others`, and those values in `best`."""
    for place, at in enumerate(largest(offered, len(best))):
        others[place], best[place] = nodes[at], offered[at]
