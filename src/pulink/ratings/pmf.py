"""Probabilistic matrix factorisation by gradient descent, plain and with adaptive weights."""

from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from pulink.errors import InputError
from pulink.ratings.base import Pairs, RatingModel, products
from pulink.ratings.descent import batch_gradient, descend, epochs

INITIAL_SPREAD = 0.1
PRIOR_PRECISION = 8  # of a factor, for ratings of unit variance
DIVERGED = 10  # a training error this many times that of the first guess
LEAST_ERROR_RATE = 1e-6


class PMF(RatingModel):
    """A rating is the mean plus the dot product of a user's and an item's factors.

    `learning_rate` is the step for one rating's gradient: 0.005 is a rate of 50 over batches of
    10,000. Two additions make the defaults suit any data; without both, they are the paper's.
    `biases` adds two factors, which act as an offset for each user and each item. `stabilize`
    measures ratings in their standard deviation, shortens a step that would overshoot, more so in
    the later epochs, and raises the penalty on users and items with few ratings to that of a prior.
    """

    def __init__(
        self,
        *,
        n_factors: int = 5,
        regularization: float = 0.1,
        n_epochs: int = 50,
        n_batches: int = 9,
        learning_rate: float = 0.005,
        momentum: float = 0.8,
        biases: bool = True,
        stabilize: bool = True,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_factors = n_factors
        self.regularization = regularization
        self.n_epochs = n_epochs
        self.n_batches = n_batches
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.biases = biases
        self.stabilize = stabilize
        self.random_state = random_state

    def fit(self, pairs: Pairs, ratings: ArrayLike) -> Self:
        """Learn from (user, item) rows. A pair that is given twice counts twice."""
        self._check_settings()
        cells, values = self._learn_ids_and_scale(pairs, ratings)
        unit = (float(values.std()) or 1.0) if self.stabilize else 1.0
        with np.errstate(all="ignore"):  # overflow ends as an error about divergence
            factors = self._train(cells, ((values - self.mean_) / unit).astype(np.float32))
        for side in self._sides:  # an unknown user or item is the average one
            factors[side][-1] = factors[side][:-1].mean(axis=0)
        self.factors_, self.unit_ = factors, unit
        return self

    def predict(self, pairs: Pairs) -> np.ndarray:
        """The rating of each (user, item) row, within the range of the training ratings."""
        cells = self._cells(pairs)
        return self._on_scale(products(self.factors_, cells), self.unit_)

    @property
    def user_factors_(self) -> np.ndarray:
        """A row for each of `users_`."""
        return self.factors_[self._sides[0]][:-1]

    @property
    def item_factors_(self) -> np.ndarray:
        """A row for each of `items_`."""
        return self.factors_[self._sides[1]][:-1]

    def _train(self, cells: np.ndarray, targets: np.ndarray) -> np.ndarray:
        random = check_random_state(self.random_state)
        shape = self._sides[1].stop, self.n_factors + 2 * self.biases
        factors = random.normal(0, INITIAL_SPREAD, shape).astype(np.float32)
        # A bias is a factor whose partner on the other side stays at 1.
        fixed = list(zip(self._sides, (-1, -2), strict=True)) if self.biases else []
        for column in fixed:
            factors[column] = 1
        velocity = np.zeros_like(factors)
        steps = np.full(len(factors), self.learning_rate, np.float32)
        weights = self._first_weights(len(cells))
        n_batches = min(self.n_batches, len(cells))
        counts = np.bincount(cells.ravel(), minlength=len(factors)).astype(np.float32)
        penalty = float(self.regularization)
        tolerated = DIVERGED * np.abs(targets - products(factors, cells)).mean()

        dealt = epochs(len(cells), n_batches, random.randint(2**31))
        for epoch, batches in enumerate(islice(dealt, self.n_epochs)):
            cooling = min(1, (self.n_epochs - epoch) / (1 + self.n_epochs / 2)) ** 2
            prior = 2 * PRIOR_PRECISION * float(weights.mean())
            for batch in batches:
                gradient, curvature, noise = batch_gradient(
                    factors, cells, targets, weights, batch, penalty
                )
                if self.stabilize:
                    shortfall = np.maximum(prior * noise - penalty * counts, 0) / n_batches
                    gradient += shortfall[:, None] * factors
                    np.minimum(self.learning_rate, cooling / (curvature + shortfall), out=steps)
                for column in fixed:
                    gradient[column] = 0
                descend(factors, velocity, gradient, steps, float(self.momentum))
            if not np.isfinite(factors).all():
                break
            weights = self._next_weights(weights, factors, cells, targets)

        if not np.abs(targets - products(factors, cells)).mean() <= tolerated:
            raise InputError(f"training diverged. {self._remedy()}")
        return factors

    def _first_weights(self, count: int) -> np.ndarray:
        return np.ones(count, np.float32)

    def _next_weights(
        self, weights: np.ndarray, factors: np.ndarray, cells: np.ndarray, targets: np.ndarray
    ) -> np.ndarray:
        return weights

    def _remedy(self) -> str:
        return "Lower learning_rate or momentum" + ("" if self.stabilize else ", or set stabilize")

    def _check_settings(self) -> None:
        self._require_counts("n_factors", "n_epochs", "n_batches")
        self._require_numbers("regularization", allow_zero=True)
        self._require_numbers("learning_rate")
        self._require_numbers("momentum", allow_zero=True, below=1)


class AdaptivePMF(PMF):
    """PMF that weighs each rating's error, and moves weight to hard ratings after each epoch.

    A rating is hard if its absolute error lies more than `eta` deviations above the mean one.
    The weights average `xi1 * xi2` in the first epoch and `xi2` afterwards.
    """

    def __init__(
        self,
        *,
        n_factors: int = 5,
        regularization: float = 0.1,
        n_epochs: int = 50,
        n_batches: int = 9,
        learning_rate: float = 0.005,
        momentum: float = 0.8,
        biases: bool = True,
        stabilize: bool = True,
        eta: float = 0.0,
        xi1: float = 1.0,
        xi2: float = 0.35,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        super().__init__(
            n_factors=n_factors,
            regularization=regularization,
            n_epochs=n_epochs,
            n_batches=n_batches,
            learning_rate=learning_rate,
            momentum=momentum,
            biases=biases,
            stabilize=stabilize,
            random_state=random_state,
        )
        self.eta = eta
        self.xi1 = xi1
        self.xi2 = xi2

    def _first_weights(self, count: int) -> np.ndarray:
        return np.full(count, self.xi1 * self.xi2, np.float32)

    def _next_weights(
        self, weights: np.ndarray, factors: np.ndarray, cells: np.ndarray, targets: np.ndarray
    ) -> np.ndarray:
        return self.xi2 * boost(weights, targets - products(factors, cells), self.eta)

    def _remedy(self) -> str:
        return f"Lower eta or xi2. {super()._remedy()}"

    def _check_settings(self) -> None:
        super()._check_settings()
        self._require("eta", np.isfinite(self.eta), "finite")
        self._require_numbers("xi1", "xi2")


def boost(weights: np.ndarray, errors: np.ndarray, eta: float) -> np.ndarray:
    """AdaBoost's update, with the hard ratings as its mistakes. The new weights average 1."""
    sizes = np.abs(errors)
    hard = sizes - sizes.mean() > eta * sizes.std()
    rate = np.clip((weights * hard).sum() / weights.sum(), LEAST_ERROR_RATE, 1 - LEAST_ERROR_RATE)
    say = np.log((1 - rate) / rate) / 2
    boosted = weights * np.exp([-say, say], dtype=np.float32).take(hard)
    return boosted / boosted.mean()
