"""Balancing classes with new points drawn inside natural-neighbour clusters."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from pulink.errors import InputError
from pulink.imbalance.clusters import NOISE, Clusters, find_clusters


class NaturalNeighborOversampler(BaseEstimator):
    """Grow every smaller class to the size of the largest.

    A new point lies between a non-core point and a core of the same cluster, so sparse parts of a
    class gain most and noise gains nothing.

    Once fitted, `clusters_[label]` describes the rows of each smaller class, in their order in X.
    New point i lies `fractions_[i]` of the way from row `parents_[i, 0]` to row `parents_[i, 1]`.
    """

    def __init__(self, *, random_state: int | np.random.RandomState | None = None) -> None:
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Find the clusters and choose the new points, without making them."""
        self._plan(*self._validate(X, y))
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """X and y with the new rows at the end. Pandas objects stay such, under a new index."""
        points, labels = self._validate(X, y)
        self._plan(points, labels)
        grown = np.concatenate([points, self.interpolate(points)], dtype=points.dtype)
        sources = np.append(np.arange(len(labels)), self.parents_[:, 0])
        is_pandas = isinstance(y, pd.Series | pd.DataFrame)
        return (
            pd.DataFrame(grown, columns=X.columns) if isinstance(X, pd.DataFrame) else grown,
            y.iloc[sources].reset_index(drop=True) if is_pandas else labels[sources],
        )

    def interpolate(self, values: np.ndarray) -> np.ndarray:
        """The new points' share of `values`, which has a number or a row for each row of X."""
        start, end = (values.take(rows, axis=0).T for rows in self.parents_.T)
        return (start + self.fractions_ * (end - start)).T

    def _validate(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        try:
            points, labels = validate_data(self, X, y, dtype=[np.float64, np.float32])
            check_classification_targets(labels)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"oversampling needs a dense table of finite numbers and a class for each row: "
                f"{str(error).splitlines()[0]}"
            ) from None
        return points, labels

    def _plan(self, points: np.ndarray, labels: np.ndarray) -> None:
        codes, classes = pd.factorize(labels, sort=True)
        if len(classes) < 2:
            raise InputError(f"every row is of class {labels[0]}, so there is no other to grow")
        sizes = np.bincount(codes)
        random = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        scaler = StandardScaler().fit(points)
        self.clusters_: dict[Any, Clusters] = {}
        parents = [np.empty((0, 2), int)]
        for code in np.flatnonzero(sizes < sizes.max()):
            label, rows = classes.tolist()[code], np.flatnonzero(codes == code)
            firsts, copies = _distinct_rows(points[rows])
            if len(firsts) == 1:
                warnings.warn(f"class {label} has one distinct point; copying it", stacklevel=3)
            found = find_clusters(scaler.transform(points[rows[firsts]].astype(float)))
            self.clusters_[label] = Clusters(
                found.labels[copies], found.core[copies], found.eigenvalue
            )
            parents.append(rows[firsts][draw_parents(found, sizes.max() - len(rows), random)])
        self.parents_ = np.concatenate(parents)
        self.fractions_ = random.random(len(self.parents_))


def draw_parents(clusters: Clusters, count: int, random: np.random.Generator) -> np.ndarray:
    """`count` rows of (non-core, core) in one cluster; two cores if no cluster has a non-core."""
    labels, core, _ = clusters
    outer = ~core & (labels != NOISE)
    starts = outer if outer.any() else core
    homes = np.arange(labels.max() + 1)
    homes = homes.repeat(quotas(np.bincount(labels[starts], minlength=len(homes)), count))

    def draw(eligible: np.ndarray) -> np.ndarray:
        members = np.flatnonzero(eligible)
        members = members[np.argsort(labels[members], kind="stable")]
        sizes = np.bincount(labels[members])
        return members[(sizes.cumsum() - sizes)[homes] + random.integers(sizes[homes])]

    return np.column_stack([draw(starts), draw(core)])


def quotas(sizes: np.ndarray, total: int) -> np.ndarray:
    """Share `total` in proportion to `sizes` by largest remainder, ties to the lower index."""
    shares, remainders = np.divmod(sizes * total, sizes.sum())
    shares[np.argsort(-remainders, kind="stable")[: total - shares.sum()]] += 1
    return shares


def _distinct_rows(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct row first stands, in order, and which of them each row is."""
    _, firsts, copies = np.unique(points, axis=0, return_index=True, return_inverse=True)
    return np.unique(firsts[copies], return_inverse=True)
