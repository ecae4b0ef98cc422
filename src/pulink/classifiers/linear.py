"""Linear models over node pairs.

A pair's margin is a term for u plus a term for v, so a pass over the data costs
O(pairs + nodes x d) and Newton's method can afford to run to convergence.
"""

from collections.abc import Callable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.utils import check_scalar
from threadpoolctl import threadpool_limits

from pulink.classifiers.base import PairClassifier

# From signed margins to their summed loss, and each one's first and second derivative.
Loss = Callable[[np.ndarray], tuple[float, np.ndarray, np.ndarray]]


def logistic_loss(margins: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    small = np.exp(-np.abs(margins))
    wrong = np.where(margins < 0, 1, small) / (1 + small)
    return (np.log1p(small) - np.minimum(margins, 0)).sum(), -wrong, wrong * (1 - wrong)


def squared_hinge_loss(margins: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    shortfall = np.maximum(1 - margins, 0)
    return shortfall @ shortfall, -2 * shortfall, 2.0 * (shortfall > 0)


class PairLinear(PairClassifier):
    """Minimises C x loss + |coef|^2 / 2 over the concatenated vectors of node pairs."""

    def __init__(self, embedding: ArrayLike, *, C: float = 1.0) -> None:
        super().__init__(embedding)
        self.C = C

    def _minimise(self, loss: Loss, pairs: np.ndarray, positive: np.ndarray) -> None:
        check_scalar(self.C, "C", Real, min_val=0, include_boundaries="neither")
        objective = _Objective(self.embedding_, pairs, positive, loss, self.C)
        with threadpool_limits(1):  # sums that do not depend on the core count
            weights = minimize(
                objective.value_and_gradient,
                np.zeros(2 * self.embedding_.shape[1] + 1),
                method="trust-exact",
                jac=True,
                hess=objective.hessian,
                options={"initial_trust_radius": 100, "gtol": 1e-6 * self.C * len(pairs)},
            ).x
        self.coef_, self.intercept_ = weights[:-1], weights[-1]

    def _margins(self, pairs: np.ndarray) -> np.ndarray:
        return _margins(self.embedding_, np.append(self.coef_, self.intercept_), *pairs.T)


class PairLogistic(PairLinear):
    """scikit-learn's `LogisticRegression` on node pairs, run to convergence."""

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        self._minimise(logistic_loss, pairs, positive)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        return expit(self._margins(pairs))


class PairSVM(PairLinear):
    """A linear SVM with squared hinge loss. A sigmoid fitted to its margins gives the scores."""

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        self._minimise(squared_hinge_loss, pairs, positive)
        with threadpool_limits(1):
            self.sigmoid_ = LogisticRegression().fit(self._margins(pairs)[:, None], positive)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        return expit(self.sigmoid_.coef_[0] * self._margins(pairs) + self.sigmoid_.intercept_)


def _margins(vectors: np.ndarray, weights: np.ndarray, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    as_u, as_v = np.einsum("sd,nd->sn", weights[:-1].reshape(2, -1), vectors)
    return (as_u + weights[-1])[u] + as_v[v]


class _Objective:
    """The penalised loss as a function of the weights: u's, then v's, then the intercept."""

    def __init__(
        self, embedding: np.ndarray, pairs: np.ndarray, positive: np.ndarray, loss: Loss, C: float
    ) -> None:
        self.vectors = embedding.astype(np.float64)
        self.u, self.v = np.ascontiguousarray(pairs.T, np.intp)
        self.signs = np.where(positive, 1.0, -1.0)
        self.loss, self.C = loss, C
        self.penalised = np.append(np.ones(2 * embedding.shape[1]), 0)

    def value_and_gradient(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slopes, _ = self._loss_at(weights)
        shrink = self.penalised * weights
        gradient = self._feature_sums(*self._by_node(self.signs * slopes))
        return self.C * loss + shrink @ shrink / 2, self.C * gradient + shrink

    def hessian(self, weights: np.ndarray) -> np.ndarray:
        curvatures = self._loss_at(weights)[2]
        of_u, of_v = self._by_node(curvatures)
        vectors = self.vectors
        across = sparse.coo_array((curvatures, (self.u, self.v)), shape=(len(vectors),) * 2)
        uv = vectors.T @ (across @ vectors)
        hessian = np.empty((len(weights),) * 2)
        hessian[:-1, :-1] = np.block(
            [[(vectors.T * of_u) @ vectors, uv], [uv.T, (vectors.T * of_v) @ vectors]]
        )
        hessian[-1] = hessian[:, -1] = self._feature_sums(of_u, of_v)
        return self.C * hessian + np.diag(self.penalised)

    def _loss_at(self, weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        return self.loss(self.signs * _margins(self.vectors, weights, self.u, self.v))

    def _by_node(self, values: np.ndarray) -> list[np.ndarray]:
        return [np.bincount(ends, values, len(self.vectors)) for ends in (self.u, self.v)]

    def _feature_sums(self, of_u: np.ndarray, of_v: np.ndarray) -> np.ndarray:
        return np.concatenate([of_u @ self.vectors, of_v @ self.vectors, [of_u.sum()]])
