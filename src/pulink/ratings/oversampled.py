"""The paper's whole chain: oversample the rare ratings, then fit adaptive PMF."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from pulink.imbalance.oversampler import NaturalNeighborOversampler
from pulink.ratings.base import Pairs, as_pairs
from pulink.ratings.pmf import PMF, AdaptivePMF
from pulink.ratings.stars import is_low


class OversampledPMF(RegressorMixin, BaseEstimator):
    """Fit `estimator` (by default AdaptivePMF) on the ratings and on synthetic rare ones.

    Ratings form two classes: the lowest quarter of the scale, and the rest. `embedder` (by default
    PMF) turns each rating into a point, its user's factors beside its item's. The smaller class is
    oversampled, and each new point becomes a rating of the nearest user and item, unless that cell
    is taken. `synthetic_` lists them. `random_state` seeds all three steps.
    """

    def __init__(
        self,
        *,
        embedder: PMF | None = None,
        estimator: PMF | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.embedder = embedder
        self.estimator = estimator
        self.random_state = random_state

    def fit(self, pairs: Pairs, ratings: ArrayLike) -> Self:
        random = check_random_state(self.random_state)
        embedder, estimator = (
            clone(model).set_params(random_state=random.randint(2**31))
            for model in (self.embedder or PMF(), self.estimator or AdaptivePMF())
        )
        embedder.fit(pairs, ratings)  # which also checks them
        known, values = as_pairs(pairs), np.asarray(ratings, float)
        self.synthetic_ = _synthesise(embedder, known, values, random)
        new_pairs = self.synthetic_[["user", "item"]].set_axis(known.columns, axis=1)
        self.estimator_ = estimator.fit(
            pd.concat([known, new_pairs]), np.append(values, self.synthetic_["rating"])
        )
        return self

    def predict(self, pairs: Pairs) -> np.ndarray:
        check_is_fitted(self, "estimator_")
        return self.estimator_.predict(pairs)


def _synthesise(
    model: PMF, pairs: pd.DataFrame, ratings: np.ndarray, random: np.random.RandomState
) -> pd.DataFrame:
    users = model.users_.get_indexer(pairs.iloc[:, 0])
    items = model.items_.get_indexer(pairs.iloc[:, 1])
    points = np.hstack([model.user_factors_[users], model.item_factors_[items]])
    sampler = NaturalNeighborOversampler(random_state=random)
    sampler.fit(points, is_low(ratings, model.scale_))

    user_halves, item_halves = np.hsplit(sampler.interpolate(points), 2)
    new_users = KDTree(model.user_factors_).query(user_halves)[1]
    new_items = KDTree(model.item_factors_).query(item_halves)[1]
    cells = np.append(users, new_users) * len(model.items_) + np.append(items, new_items)
    free = ~pd.Index(cells).duplicated()[len(pairs) :]
    return pd.DataFrame(
        {
            "user": model.users_[new_users[free]],
            "item": model.items_[new_items[free]],
            "rating": sampler.interpolate(ratings)[free],
        }
    )
