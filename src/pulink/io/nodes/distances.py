"""Telling distances from similarities, which rank the other way round."""

import numpy as np

from pulink.errors import InputError
from pulink.io.tables.table import Table

CONVERT = "Give similarities, which are higher for nodes that are more alike: 1 / (1 + distance)"


def refuse_distances(matrix: np.ndarray, table: Table) -> None:
    if _are_distances(matrix):
        cause = "seems to hold distances: each node has 0 with itself"
        raise InputError(f"{table.name} {cause}. {CONVERT}")


def _are_distances(matrix: np.ndarray) -> bool:
    """No detour beats a distance, even a squared one by much. With similarities many do."""
    a, b, c = np.random.default_rng(0).integers(len(matrix), size=(3, 100_000))
    lengths = np.sqrt(np.abs([matrix[a, c], matrix[a, b], matrix[b, c]]))
    if (lengths[0] > 1.01 * (lengths[1] + lengths[2])).any():
        return False
    # Both may pass that. But alike nodes have alike rows, so similarities fall as rows differ.
    a, b = a[a != b][:1000], b[a != b][:1000]
    differences = (matrix[a] - matrix[b]) ** 2
    others = differences.sum(axis=1) - 2 * matrix[a, b] ** 2
    return bool(np.cov(matrix[a, b], others)[0, 1] >= 0)
