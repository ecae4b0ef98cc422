"""Bayesian PMF: an average over Gibbs samples, with predictive intervals."""

from collections.abc import Iterator
from itertools import islice
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from pulink.errors import InputError
from pulink.ratings.base import Pairs, RatingModel, products
from pulink.ratings.context import Offsets, as_times, implicit_covariates
from pulink.ratings.gibbs import Observed, draw_factors, draw_prior

MAX_SAMPLE_BYTES = 16 * 2**30


class BayesianPMF(RatingModel):
    """PMF that infers its own regularisation and noise, so there is nothing to tune.

    It keeps `n_samples` draws of all the factors, after `burn_in` draws that it discards.
    `biases` adds an offset for each user and item. With `implicit`, it also learns from who rated
    what: users who chose the same items are expected to rate alike, and so for items. With times,
    it learns those offsets and how each user's ratings rose and fell.
    """

    def __init__(
        self,
        *,
        n_factors: int = 10,
        n_samples: int = 150,
        burn_in: int = 30,
        biases: bool = False,
        implicit: bool = False,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_factors = n_factors
        self.n_samples = n_samples
        self.burn_in = burn_in
        self.biases = biases
        self.implicit = implicit
        self.random_state = random_state

    def fit(self, pairs: Pairs, ratings: ArrayLike, times: ArrayLike | None = None) -> Self:
        """Learn from (user, item) rows. A pair that is given twice counts twice.

        `times` holds a datetime for each row, or a number in any unit.
        """
        self._require_counts("n_factors", "n_samples", "burn_in")
        cells, values = self._learn_ids_and_scale(pairs, ratings)
        shape = self.n_samples, self._sides[1].stop, self.n_factors
        if (size := 4 * np.prod(shape, dtype=float)) > MAX_SAMPLE_BYTES:
            raise InputError(
                f"the samples would take {size / 2**30:.0f} GiB, and the limit is "
                f"{MAX_SAMPLE_BYTES // 2**30}. Lower n_samples or n_factors, or use PMF"
            )
        unit = float(values.std()) or 1.0
        times = None if times is None else as_times(times, len(cells))
        self._timed = times is not None
        self.offsets_ = Offsets(cells, times) if self.biases or self._timed else None
        chain = self._chain(cells, ((values - self.mean_) / unit).astype(np.float32))
        samples, variances = np.empty(shape, np.float32), np.empty(self.n_samples)
        for at, draw in enumerate(islice(chain, self.burn_in, self.burn_in + self.n_samples)):
            samples[at], variances[at] = draw
            if self.offsets_:
                self.offsets_.keep()
        self.samples_, self.unit_ = samples, unit
        self.noise_ = unit * float(np.sqrt(variances.mean()))
        return self

    def predict(self, pairs: Pairs, times: ArrayLike | None = None) -> np.ndarray:
        """The posterior mean rating of each (user, item) row, within the training range.

        Without `times`, it is the rating on an occasion of which nothing is known, as in future.
        """
        return self._on_scale(self._moments(pairs, times)[0], self.unit_)

    def predict_interval(
        self, pairs: Pairs, level: float = 0.9, times: ArrayLike | None = None
    ) -> np.ndarray:
        """A row of (low, high) for each pair, meant to hold its rating with probability `level`.

        It is the central interval of a normal with the predictive mean and variance, cut to the
        training range.
        """
        if not 0 < level < 1:
            raise InputError(f"level must lie between 0 and 1, such as 0.9, not {level!r}")
        mean, variance = self._moments(pairs, times)
        deviation = np.sqrt(variance + (self.noise_ / self.unit_) ** 2)
        reach = NormalDist().inv_cdf((1 + level) / 2) * deviation
        return self._on_scale(np.column_stack([mean - reach, mean + reach]), self.unit_)

    def _moments(self, pairs: Pairs, times: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
        cells = self._cells(pairs)
        if times is not None and not self._timed:
            raise InputError("the model was fitted without times; give them to fit too")
        total, squares = np.zeros((2, len(cells)))
        for factors in self.samples_:
            drawn = products(factors, cells)
            total += drawn
            squares += drawn**2
        mean = total / len(self.samples_)
        variance = np.maximum(squares / len(self.samples_) - mean**2, 0)
        if not self.offsets_:
            return mean, variance
        times = None if times is None else as_times(times, len(cells))
        offset, spread = self.offsets_.moments(cells, times)
        return mean + offset, variance + spread

    def _chain(self, cells: np.ndarray, targets: np.ndarray) -> Iterator[tuple[np.ndarray, float]]:
        """Endless draws of the factors and of the noise variance."""
        seed = check_random_state(self.random_state).randint(2**31)
        random = np.random.default_rng(seed)
        # Start with products a third as spread as the ratings. From much smaller factors the
        # chain learns a narrow prior, and on large data it stays there.
        shape = self._sides[1].stop, self.n_factors
        factors = random.normal(0, 0.6 * self.n_factors**-0.25, shape).astype(np.float32)
        halves = []
        for column, (side, other) in enumerate([self._sides, self._sides[::-1]]):
            rows, partners = cells[:, column] - side.start, cells[:, 1 - column] - other.start
            observed = Observed.group(rows, partners, side.stop - side.start)
            covariates = observed.covariates()
            if self.implicit:
                choices = implicit_covariates(observed, other.stop - other.start, seed)
                covariates = np.hstack([covariates, choices])
            halves.append((factors[side], factors[other], observed, covariates))

        noise_precision, steady = 1.0, targets  # the ratings, less their offsets
        while True:
            for own, others, observed, covariates in halves:
                means, precision = draw_prior(own, covariates, random)
                normals = random.standard_normal(own.shape)
                own[:] = draw_factors(
                    observed, steady, others, noise_precision, precision, means @ precision, normals
                )
            fitted = products(factors, cells)
            if self.offsets_:
                steady = targets - self.offsets_.draw(targets - fitted, noise_precision, random)
            squared_error = np.square(steady - fitted).sum(dtype=float)
            noise_precision = random.gamma((1 + len(cells)) / 2, 2 / (1 + squared_error))
            yield factors, 1 / noise_precision
