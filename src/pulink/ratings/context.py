"""What Bayesian PMF can learn from besides the ratings: who rated what, and when."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from pulink.errors import InputError
from pulink.graph.pairs import find
from pulink.kernels import kernel
from pulink.ratings.gibbs import Observed

COMPONENTS = 64
REACH = 3.0  # the length of a row of covariates, and so how far it may move a prior mean
# Into how many periods the span of all times is cut. Over seven months, these last about a day,
# an hour, five minutes and a second.
PERIODS = 16 ** np.array([2, 3, 4, 6])
FIRST_VARIANCE = 0.01  # of the offsets, for ratings of unit variance


def implicit_covariates(observed: Observed, n_partners: int, seed: int) -> np.ndarray:
    """Each row's set of partners, as a unit vector in its leading principal directions.

    A prior mean that is linear in these is the implicit feedback of SVD++ (Koren, 2008).
    """
    ones = np.ones(len(observed.partners), np.float32)
    shape = len(observed.starts) - 1, n_partners
    rated = normalize(sparse.csr_array((ones, observed.partners, observed.starts), shape))
    vectors, lengths, _ = randomized_svd(rated, min(COMPONENTS, *shape), random_state=seed)
    covariates = REACH * vectors * lengths
    covariates[:-1] -= covariates[:-1].mean(axis=0)  # the last row, the unknown id, is average
    return covariates


def as_times(times: Any, count: int) -> np.ndarray:
    """`times` as `count` finite floats. Dates become seconds since 1970."""
    if np.shape(times) != (count,):
        raise InputError(f"{count} pairs need {count} times, not the shape {np.shape(times)}")
    column = pd.Series(times)
    if column.dtype.kind == "M":
        column = (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    if not (finite := np.isfinite(values)).all():
        at = finite.argmin()
        raise InputError(f"time {at} is {column.iloc[at]!r}; times must be numbers or datetimes")
    return values


class Offsets:
    """How much higher than usual each item is rated, and each user rates: always, and by period.

    The offsets of one kind share a normal prior whose variance is inferred, so a kind that explains
    nothing fades out. The periods' lengths are shares of the span of times, whatever its unit.
    """

    def __init__(self, cells: np.ndarray, times: np.ndarray | None) -> None:
        self._span = None if times is None else (times.min(), np.ptp(times) or 1.0)
        self._known = [np.unique(keys) for keys in self._keys(cells, times)]
        self._starts = np.cumsum([0] + [len(keys) + 1 for keys in self._known])
        self._offsets = np.zeros(self._starts[-1], np.float32)
        self._places = self._locate(cells, times)
        self._parents = np.full(self._starts[-1], -1)
        self._parents[self._places[2:]] = self._places[1:-1]
        self._variances = np.full(len(self._known), FIRST_VARIANCE)
        self._sums, self._n_kept = np.zeros((2, len(self._offsets))), 0

    def _locate(self, cells: np.ndarray, times: np.ndarray | None) -> np.ndarray:
        """Each rating's offset of each kind. A kind's last stands for those never seen."""
        places = np.repeat(self._starts[1:, None] - 1, len(cells), axis=1).astype(np.uint32)
        for kind, keys in enumerate(self._keys(cells, times)):
            found = find(keys, self._known[kind])
            places[kind, found >= 0] = self._starts[kind] + found[found >= 0]
        return places

    def draw(
        self,
        errors: np.ndarray,
        noise_precision: float,
        random: np.random.Generator,
    ) -> np.ndarray:
        """Draw the offsets, given what the factors leave unexplained. Return each rating's sum."""
        normals = random.standard_normal(len(self._offsets), np.float32)
        totals = _draw_offsets(
            self._offsets,
            self._starts,
            self._places,
            errors,
            noise_precision,
            self._variances,
            normals,
        )
        squares = np.add.reduceat(np.square(self._offsets, dtype=float), self._starts[:-1])
        self._variances = (FIRST_VARIANCE + squares) / random.chisquare(1 + np.diff(self._starts))
        return totals

    def keep(self) -> None:
        """Count the present draw toward `moments`.

        A period's offset is counted with those of the longer periods that hold it, and the user's:
        the ratings pin down that sum far better than its parts.
        """
        totals = np.append(self._offsets, 0)
        for low, high in pairwise(self._starts[2:]):
            totals[low:high] += totals[self._parents[low:high]]
        self._sums += totals[:-1], totals[:-1] ** 2
        self._n_kept += 1

    def moments(self, cells: np.ndarray, times: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of each rating's sum of offsets."""
        places, (means, squares) = self._locate(cells, times), self._sums / self._n_kept
        counted = np.ones(places.shape, bool)
        counted[1:-1] = self._parents[places[2:]] < 0  # unless a shorter period's sum holds it
        return means[places].sum(0, where=counted), (squares - means**2)[places].sum(
            0, where=counted
        )

    def _keys(self, cells: np.ndarray, times: np.ndarray | None) -> list[np.ndarray]:
        """For each kind of offset, a number that the ratings of one offset share."""
        users, items = cells.T.astype(np.int64)
        if times is None or self._span is None:
            return [items, users]
        shares = np.clip((times - self._span[0]) / self._span[1], -1, 2)
        periods = [users * 4 * n + np.floor(shares * n).astype(np.int64) for n in PERIODS]
        return [items, users, *periods]


@kernel()
def _draw_offsets(
    offsets: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    errors: np.ndarray,
    noise_precision: float,
    variances: np.ndarray,
    normals: np.ndarray,
) -> np.ndarray:
    """Draw each kind's offsets given the others', in place, from standard `normals`."""
    left = errors.copy()
    for own in places:
        for rating, at in enumerate(own):
            left[rating] -= offsets[at]
    sums, counts = np.zeros((2, len(offsets)), np.float32)
    for kind, own in enumerate(places):
        for rating, at in enumerate(own):
            left[rating] += offsets[at]
            sums[at] += left[rating]
            counts[at] += 1
        for at in range(starts[kind], starts[kind + 1]):
            variance = 1 / (1 / variances[kind] + noise_precision * counts[at])
            offsets[at] = variance * noise_precision * sums[at] + np.sqrt(variance) * normals[at]
        for rating, at in enumerate(own):
            left[rating] -= offsets[at]
    return errors - left
