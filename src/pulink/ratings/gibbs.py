"""The conditional draws of Bayesian PMF (Salakhutdinov and Mnih, 2008)."""

from typing import NamedTuple

import numpy as np

from pulink.graph.grouping import group
from pulink.kernels import kernel

PRIOR_STRENGTH = 2.0  # of the belief that the factors' mean is zero, in rows


class Observed(NamedTuple):
    """The ratings of one side, row after row: row i has those from starts[i] to starts[i + 1]."""

    starts: np.ndarray
    partners: np.ndarray
    ratings: np.ndarray  # their numbers in the training data

    @classmethod
    def group(cls, rows: np.ndarray, partners: np.ndarray, n_rows: int) -> "Observed":
        starts, order = group(rows, n_rows)
        return cls(starts, partners[order], order.astype(np.uint32))

    def covariates(self) -> np.ndarray:
        """What a row's prior mean may depend on: a constant, and its number of ratings."""
        counts = np.diff(self.starts)
        activity = np.log(np.maximum(counts, counts[counts > 0].min()))  # never extrapolate
        return np.column_stack([np.ones_like(activity), activity - activity.mean()])


def draw_prior(
    factors: np.ndarray, covariates: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's prior mean and their common precision, from the normal-Wishart posterior."""
    n_rows, rank = factors.shape
    design = covariates.T @ covariates + PRIOR_STRENGTH * np.eye(covariates.shape[1])
    slopes = np.linalg.solve(design, covariates.T @ factors)
    residuals = factors - covariates @ slopes
    scatter = np.eye(rank) + residuals.T @ residuals + PRIOR_STRENGTH * slopes.T @ slopes

    # Bartlett's decomposition: root @ root.T follows Wishart(inverse of scatter, n_rows + rank).
    bartlett = np.tril(random.standard_normal((rank, rank)), -1)
    np.fill_diagonal(bartlett, np.sqrt(random.chisquare(n_rows + rank - np.arange(rank))))
    root = np.linalg.solve(np.linalg.cholesky(scatter).T, bartlett)

    noise = np.linalg.solve(np.linalg.cholesky(design).T, random.standard_normal(slopes.shape))
    return covariates @ (slopes + noise @ np.linalg.inv(root)), root @ root.T


@kernel(fastmath={"contract"})
def draw_factors(
    observed: Observed,
    targets: np.ndarray,
    others: np.ndarray,
    noise_precision: float,
    prior_precision: np.ndarray,
    prior_pulls: np.ndarray,
    normals: np.ndarray,
) -> np.ndarray:
    """Each row's factors given the other side's, made from standard `normals`.

    `prior_pulls` holds each row's prior mean times the prior precision.
    """
    n_rows, rank = normals.shape
    outers, targets = _lower_outer_products(others), targets[observed.ratings]
    gram = np.empty(outers.shape[1], np.float32)
    lower = np.empty((rank, rank))
    pull = np.empty(rank)
    drawn = np.empty((n_rows, rank), np.float32)
    for row in range(n_rows):
        gram[:] = 0
        pull[:] = 0
        for at in range(observed.starts[row], observed.starts[row + 1]):
            partner, target = observed.partners[at], targets[at]
            for k in range(len(gram)):
                gram[k] += outers[partner, k]
            for k in range(rank):
                pull[k] += target * others[partner, k]

        # Factor the posterior precision as lower @ lower.T, and solve forwards on the way.
        # The diagonal is kept as its reciprocal.
        for i in range(rank):
            solved = noise_precision * pull[i] + prior_pulls[row, i]
            for j in range(i + 1):
                rest = noise_precision * gram[i * (i + 1) // 2 + j] + prior_precision[i, j]
                for k in range(j):
                    rest -= lower[i, k] * lower[j, k]
                if j < i:
                    lower[i, j] = rest * lower[j, j]
                    solved -= lower[i, j] * pull[j]
                else:
                    lower[i, i] = 1 / np.sqrt(rest)
            pull[i] = solved * lower[i, i]
        for i in range(rank - 1, -1, -1):
            value = (pull[i] + normals[row, i]) * lower[i, i]
            drawn[row, i] = value
            for k in range(i):
                pull[k] -= lower[i, k] * value
    return drawn


@kernel()
def _lower_outer_products(factors: np.ndarray) -> np.ndarray:
    """The lower triangle of each row's outer product, padded so that sums need no scalar tail."""
    n_rows, rank = factors.shape
    outers = np.zeros((n_rows, (rank * (rank + 1) // 2 + 31) // 32 * 32), np.float32)
    for row in range(n_rows):
        for i in range(rank):
            for j in range(i + 1):
                outers[row, i * (i + 1) // 2 + j] = factors[row, i] * factors[row, j]
    return outers
