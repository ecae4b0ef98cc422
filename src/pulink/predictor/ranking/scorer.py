"""From features to a score: a logistic model, corrected by boosted trees. All are plain arrays.

The logistic model gives a smooth order, which small graphs and the top of a ranking need. The
trees add the interactions that it misses.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pulink.kernels import kernel
from pulink.predictor.features.block import Columns
from pulink.predictor.ranking.trees import Trees
from pulink.threads import Threads

CHUNK = 2**13  # pairs whose squashed features are held at a time
LIKELY = -4.0


class Scorer(NamedTuple):
    """The log odds that a pair is a held-out link, as the mean of two models' scores."""

    names: np.ndarray
    units: np.ndarray  # a small but ordinary magnitude of each feature
    damping: float  # of the trees: at 1 they have no say well above LIKELY, at 2 from there on
    weights: np.ndarray  # a row for each logistic model; the intercept comes last
    trees: tuple[Trees, ...]  # which see their logistic model's score as the last feature

    def score(self, columns: Columns, threads: Threads) -> np.ndarray:
        return self._each(columns, threads).mean(axis=0)

    def score_out_of_fold(
        self, pairs: np.ndarray, columns: Columns, threads: Threads
    ) -> np.ndarray:
        """Each pair's score from the model that cannot have been trained on it."""
        return np.where(in_second_half(pairs), *self._each(columns, threads))

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: np.asarray(getattr(self, name)) for name in self._fields[:-1]}
        for i, trees in enumerate(self.trees):
            arrays |= {f"{i}.{name}": values for name, values in trees._asdict().items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Scorer":
        names, units, damping, weights = (arrays[name] for name in cls._fields[:-1])
        trees = (Trees(*(arrays[f"{i}.{k}"] for k in Trees._fields)) for i in range(len(weights)))
        return cls(names, units, float(damping), weights, tuple(trees))

    def _each(self, columns: Columns, threads: Threads) -> np.ndarray:
        """A row of scores for each model."""
        used = [columns[name] for name in self.names]

        def chunk(start: int) -> list[np.ndarray]:
            matrix = squashed([values[start : start + CHUNK] for values in used], self.units)
            scores = []
            for weights, trees in zip(self.weights, self.trees, strict=True):
                linear = add_linear(matrix, weights)
                likely = (1 + np.tanh((linear - LIKELY) / 2)) / 2
                scores.append(linear + trees.margin(matrix) * (1 - self.damping * likely).clip(0))
            return scores

        return np.hstack(threads.map(chunk, range(0, max(len(used[0]), 1), CHUNK), "Scoring"))


def in_second_half(pairs: np.ndarray) -> np.ndarray:
    """A coin toss that is the same whenever, and in whichever order, a pair comes up."""
    keys = (pairs.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return (keys[:, 0] * keys[:, 1]) >> np.uint64(63) == 1


def squashed(features: list[np.ndarray], units: np.ndarray) -> np.ndarray:
    """A row for each feature, linear near 0 and logarithmic beyond its unit; then a spare row."""
    matrix = np.array([*features, features[0]], np.float32)
    for row, unit in zip(matrix, units.astype(np.float32), strict=False):
        np.copysign(np.log(1 + np.abs(row) / unit), row, out=row)
    return matrix


@kernel()
def add_linear(matrix: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Fill and return the spare row. Unlike BLAS, this rounds alike wherever a pair stands."""
    sums = matrix[-1]
    sums[:] = weights[-1]
    for feature in range(len(matrix) - 1):
        row, weight = matrix[feature], weights[feature]
        for i in range(len(sums)):
            sums[i] += weight * row[i]
    return sums
