"""Linear models over node pairs.

A pair's margin is a term for u plus a term for v, so a pass over the data costs
O(pairs + nodes x d), and the solver can afford to run to convergence.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from pulink.classifiers.base import PairClassifier
from pulink.kernels import kernel

_POOLS = ThreadpoolController()  # finding them takes longer than a small fit


class PairLinear(PairClassifier):
    """Minimises C x loss + |coef|^2 / 2 over the concatenated vectors of node pairs."""

    def __init__(self, embedding: ArrayLike, *, C: float = 1.0) -> None:
        super().__init__(embedding)
        self.C = C

    def _minimise(self, pairs: np.ndarray, positive: np.ndarray, *, hinge: bool) -> None:
        self._require_numbers("C")
        with _POOLS.limit(limits=1):  # sums that do not depend on the core count
            weights = _solve(self.embedding_.astype(np.float64), pairs, positive, hinge, self.C)
        self.coef_, self.intercept_ = weights[:-1], weights[-1]

    def _margins(self, pairs: np.ndarray) -> np.ndarray:
        as_u, as_v = np.einsum("sd,nd->sn", self.coef_.reshape(2, -1), self.embedding_)
        return as_u[pairs[:, 0]] + as_v[pairs[:, 1]] + self.intercept_


class PairLogistic(PairLinear):
    """scikit-learn's `LogisticRegression` on node pairs, run to convergence."""

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        self._minimise(pairs, positive, hinge=False)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        return expit(self._margins(pairs))


class PairSVM(PairLinear):
    """A linear SVM with squared hinge loss. A sigmoid fitted to its margins gives the scores."""

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        self._minimise(pairs, positive, hinge=True)
        with _POOLS.limit(limits=1):
            self.sigmoid_ = LogisticRegression().fit(self._margins(pairs)[:, None], positive)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        return expit(self.sigmoid_.coef_[0] * self._margins(pairs) + self.sigmoid_.intercept_)


def _solve(
    vectors: np.ndarray, pairs: np.ndarray, positive: np.ndarray, hinge: bool, C: float
) -> np.ndarray:
    """The best weights: u's, then v's, then the intercept, which has no penalty."""
    curvature = 1.0 if hinge else positive.var()  # of one pair's loss, roughly
    basis = _whitening(vectors, pairs, C * curvature)

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = basis @ point
        coef, intercept = weights[:-1], weights[-1]
        loss, slopes = _loss(coef.reshape(2, -1) @ vectors.T, intercept, pairs, positive, hinge)
        gradient = np.append(C * (slopes @ vectors).ravel() + coef, C * slopes[0].sum())
        return C * loss + coef @ coef / 2, gradient @ basis

    # In this basis a unit is about one standard error, so the tolerance suits any size of data.
    options = {"gtol": 1e-3 * min(np.sqrt(C), 1), "ftol": 0}
    found = minimize(objective, np.zeros(len(basis)), method="L-BFGS-B", jac=True, options=options)
    return basis @ found.x


def _whitening(vectors: np.ndarray, pairs: np.ndarray, curvature: float) -> np.ndarray:
    """A basis of the weights in which the objective is nearly round, so L-BFGS needs few steps."""
    means, blocks = [], []
    for ends in pairs.T:
        counts = np.bincount(ends, minlength=len(vectors))
        means.append(counts @ vectors / len(ends))
        spread = vectors - means[-1]
        spread *= np.sqrt(curvature * counts)[:, None]
        values, axes = np.linalg.eigh(spread.T @ spread)
        blocks.append(axes / np.sqrt(1 + values.clip(0)))
    basis = block_diag(*blocks, 1 / np.sqrt(curvature * len(pairs)))
    basis[-1, :-1] = -np.concatenate(means) @ basis[:-1, :-1]
    return basis


@kernel()
def _loss(
    terms: np.ndarray, intercept: float, pairs: np.ndarray, positive: np.ndarray, hinge: bool
) -> tuple[float, np.ndarray]:
    """The squared hinge or logistic loss, and its slope in each node's term on each side."""
    loss, slopes = 0.0, np.zeros_like(terms)
    for row in range(len(pairs)):
        u, v, sign = pairs[row, 0], pairs[row, 1], 2.0 * positive[row] - 1
        margin = sign * (terms[0, u] + terms[1, v] + intercept)
        if hinge:
            shortfall = max(1 - margin, 0.0)
            loss += shortfall**2
            slope = -2 * shortfall
        else:
            small = np.exp(-abs(margin))
            loss += np.log(1 + small) - min(margin, 0.0)
            slope = -(1.0 if margin < 0 else small) / (1 + small)
        slopes[0, u] += sign * slope
        slopes[1, v] += sign * slope
    return loss, slopes
