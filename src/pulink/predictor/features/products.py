"""Matrix products: their entries for the pairs asked and no others, or a few whole columns."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.lanes import LANES, load, multiply_add, repeat, store
from pulink.threads import Threads, in_parts

HUB = 4000  # no walk passes through a node of higher degree: it says little and costs much
SLAB = 2 * LANES  # columns that are multiplied at a time

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]


class Paths(NamedTuple):
    """For each pair (u, v), with S = first @ second."""

    two: np.ndarray  # S[u, v]
    three: np.ndarray  # the sum over x of S[u, x] * last[v, x]
    best: np.ndarray  # the largest of those terms


def weighted_paths(
    first: sparse.csr_array,
    second: sparse.csr_array,
    last: sparse.csr_array,
    pairs: np.ndarray,
    threads: Threads,
) -> Paths:
    """Paths from u along three square matrices of positive values, not through hubs of `second`."""
    sources, targets = np.ascontiguousarray(pairs.T, np.int32)
    starts, order = group(sources, first.shape[0])
    found, matrices = np.empty((3, len(pairs)), np.float32), map(as_rows, (first, second, last))
    arguments = (*matrices, starts, order, targets, found)
    parts = in_parts(np.flatnonzero(np.diff(starts)))
    threads.map(lambda part: _follow(part, *arguments), parts, "Walking")
    return Paths(*found)


def row_products(
    left: np.ndarray,
    right: np.ndarray,
    pairs: np.ndarray,
    threads: Threads,
    stops: np.ndarray | None = None,
) -> np.ndarray:
    """left[u] . right[v], in a row for each run of columns that ends at one of `stops`."""
    ends = np.array([left.shape[1]]) if stops is None else stops
    matrices = [np.ascontiguousarray(matrix, np.float32) for matrix in (left, right)]
    parts = np.array_split(np.ascontiguousarray(pairs, np.int32), 1 + len(pairs) // 100_000)
    return np.hstack(threads.map(lambda part: _dot(*matrices, ends, part), parts, "Comparing"))


def times(matrix: sparse.csr_array, vectors: np.ndarray) -> np.ndarray:
    """matrix @ vectors, over twice as fast as scipy: a slab of columns stays in the cache."""
    width = vectors.shape[1]
    padded = np.pad(vectors, [(0, 0), (0, -width % SLAB)]) if width % SLAB else vectors
    product = np.empty(padded.shape, np.float32)
    for start in range(0, width, SLAB):
        slab = np.ascontiguousarray(padded[:, start : start + SLAB], np.float32)
        _times(as_rows(matrix), slab, product, start)
    return product[:, :width]


def scaled(
    matrix: sparse.csr_array, rows: np.ndarray | None = None, columns: np.ndarray | None = None
) -> sparse.csr_array:
    """The matrix with each row, and each column, multiplied by its factor."""
    values = matrix.data.astype(np.float32)
    if rows is not None:
        values *= np.repeat(rows.astype(np.float32), np.diff(matrix.indptr))
    if columns is not None:
        values *= columns.astype(np.float32)[matrix.indices]
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values, with 0 where they are 0."""
    return np.divide(1, values, out=np.zeros(values.shape, np.float32), where=values > 1e-30)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors * inverse(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]


def as_rows(matrix: sparse.csr_array) -> Rows:
    starts, columns = (np.asarray(part, np.int32) for part in (matrix.indptr, matrix.indices))
    return starts.view(np.uint32), columns.view(np.uint32), np.asarray(matrix.data, np.float32)


@kernel()
def _follow(
    sources: np.ndarray,
    first: Rows,
    second: Rows,
    last: Rows,
    starts: np.ndarray,
    order: np.ndarray,
    targets: np.ndarray,
    found: np.ndarray,
) -> None:
    (start1, end1, value1), (start2, end2, value2), (start3, end3, value3) = first, second, last
    reached = np.zeros(len(start3) - 1, np.float32)
    for u in sources:
        steps = np.int64(0)
        for i in range(start1[u], start1[u + 1]):
            low, high, value = start2[end1[i]], start2[end1[i] + 1], value1[i]
            if high - low <= HUB:
                steps += np.int64(high - low)
                for j in range(low, high):
                    reached[end2[j]] += value * value2[j]
        for row in order[starts[u] : starts[u + 1]]:
            v, total, best = targets[row], np.float32(0), np.float32(0)
            for j in range(start3[v], start3[v + 1]):
                term = reached[end3[j]] * value3[j]
                total, best = total + term, max(best, term)
            found[0, row], found[1, row], found[2, row] = reached[v], total, best
        if 16 * steps > len(reached):  # wiping everything is quicker than retracing
            reached[:] = 0
        else:
            for w in end1[start1[u] : start1[u + 1]]:
                if start2[w + 1] - start2[w] <= HUB:
                    for j in range(start2[w], start2[w + 1]):
                        reached[end2[j]] = 0


@kernel()
def _times(matrix: Rows, slab: np.ndarray, product: np.ndarray, start: int) -> None:
    starts, columns, values = matrix
    for u in range(len(product)):
        low = high = repeat(np.float32(0))
        for i in range(starts[u], starts[u + 1]):
            value = repeat(values[i])
            low = multiply_add(value, load(slab, columns[i], 0), low)
            high = multiply_add(value, load(slab, columns[i], LANES), high)
        store(product, u, start, low)
        store(product, u, start + LANES, high)


@kernel(fastmath={"reassoc", "contract"})
def _dot(left: np.ndarray, right: np.ndarray, stops: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    products = np.empty((len(stops), len(pairs)), np.float32)
    for i in range(len(pairs)):
        u, v, start = np.uint32(pairs[i, 0]), np.uint32(pairs[i, 1]), np.uint32(0)
        for run, stop in enumerate(stops):
            total = np.float32(0)
            for column in range(start, np.uint32(stop)):
                total += left[u, column] * right[v, column]
            products[run, i], start = total, np.uint32(stop)
    return products
