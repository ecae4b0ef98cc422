"""Each node's most similar nodes, without an n x n array."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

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
                    _keep_best(block, leaf, start, others, values)
            entries = values.ravel(), others.ravel(), count * np.arange(n + 1, dtype=np.int32)
            found = found.maximum(sparse.csr_array(entries, (n, n)))
    return strongest(found, count)


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The `count` largest entries of each row."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    kept = matrix.astype(np.float32, copy=True)
    order = np.argsort(rows << 32 | ~kept.data.view(np.uint32), kind="stable")
    kept.data[order[np.arange(len(rows)) - matrix.indptr[rows] >= count]] = 0
    kept.eliminate_zeros()
    return kept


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
    """Insert each row's products into its node's list, which is kept best first."""
    for i in range(len(block)):
        best, who = values[leaf[start + i]], others[leaf[start + i]]
        for j in range(len(leaf)):
            if block[i, j] > best[-1] and j != start + i:
                place = len(best) - 1
                while place and best[place - 1] < block[i, j]:
                    best[place], who[place] = best[place - 1], who[place - 1]
                    place -= 1
                best[place], who[place] = block[i, j], leaf[j]
