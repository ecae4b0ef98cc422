"""The rating that a user would give an item, from Bayesian PMF."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.graph.graph import Graph
from pulink.ratings.base import products
from pulink.recommender.histories import Histories

COVERAGE = 0.9
MOST_SAMPLED_ROWS = 30_000_000  # users and items times samples, at 40 bytes each
SAMPLES = (30, 150)


@dataclass(eq=False)
class RatingEstimates:
    """Made by `fit_estimates`. It predicts a rating on a future occasion, as the graph's weights.

    The arrays have `BayesianPMF`'s rows and unit: standard deviations from the mean rating.

    Attributes:
        user_rows: Each user's row, and then that of the unknown user.
        factors: Samples of all rows' factors.
        offsets: The mean and variance of each row's offset. An item's include the occasion's.
        scale: The mean rating, the unit, the lowest and highest rating, and the noise's variance.
    """

    user_rows: np.ndarray
    item_rows: np.ndarray
    factors: np.ndarray
    offsets: np.ndarray
    scale: np.ndarray

    def of(self, histories: Histories, pairs: np.ndarray, changed: np.ndarray) -> np.ndarray:
        """A row of the rating and its interval for each of `pairs`, which are in order of user.

        `changed` marks the users whose histories are not those of the graph.
        """
        users, items = self.user_rows[histories.nodes[pairs[:, 0]]], self.item_rows[pairs[:, 1]]
        cells, moments = (
            np.column_stack([users, items]).astype(np.uint32),
            np.zeros((2, len(pairs))),
        )
        for factors in self.factors:
            drawn = products(factors, cells)
            moments += drawn / len(self.factors), drawn**2 / len(self.factors)
        moments[1] -= moments[0] ** 2
        moments += self.offsets[:, users]
        for user in np.flatnonzero(changed):
            own = slice(*pairs[:, 0].searchsorted([user, user + 1]))
            moments[:, own] = self._folded_in(histories.take(np.array([user])), items[own])
        (mean, variance), (centre, unit, *limits, noise) = (
            moments + self.offsets[:, items],
            self.scale,
        )
        reach = NormalDist().inv_cdf((1 + COVERAGE) / 2) * np.sqrt(variance + noise)
        return np.clip(centre + unit * np.column_stack([mean, mean - reach, mean + reach]), *limits)

    def _folded_in(self, history: Histories, items: np.ndarray) -> np.ndarray:
        """One user's moments for `items`, by a Bayesian regression on each sample's items."""
        (centre, unit, *_, noise), (prior, precision) = self.scale, self._prior
        rated = ~np.isnan(history.ratings)
        rows = self.item_rows[history.items[rated]]
        targets = (history.ratings[rated] - centre) / unit - self.offsets[0, rows]
        seen, asked = (
            np.pad(self._few[:, some], [(0, 0), (0, 0), (0, 1)], constant_values=1).astype(float)
            for some in (rows, items)
        )
        covariance = np.linalg.inv(precision + seen.mT @ seen / noise)
        own = covariance @ (precision @ prior + seen.mT @ targets[:, None] / noise)
        means, variances = (asked @ own)[..., 0], (asked @ covariance * asked).sum(axis=2)
        return np.array([means.mean(axis=0), means.var(axis=0) + variances.mean(axis=0)])

    @property
    def _few(self) -> np.ndarray:
        return self.factors[:: len(self.factors) // SAMPLES[0]]

    @cached_property
    def _prior(self) -> tuple[np.ndarray, np.ndarray]:
        """For each sample, the mean and the precision of the known users' factors and offset."""
        rows = np.unique(self.user_rows)
        users = [np.vstack([factors[rows].T, self.offsets[0, rows]]) for factors in self._few]
        spreads = [np.cov(sample) + 1e-3 * np.eye(len(sample)) for sample in users]
        return np.mean(users, axis=2, keepdims=True), np.linalg.inv(spreads)


def fit_estimates(graph: Graph, seed: int) -> RatingEstimates:
    from pulink.ratings.bayesian import BayesianPMF

    assert graph.weights is not None
    n_samples = int(np.clip(MOST_SAMPLED_ROWS // graph.n_nodes, *SAMPLES))
    model = BayesianPMF(n_samples=n_samples, biases=True, implicit=True, random_state=seed % 2**32)
    with threadpool_limits(1):  # BLAS rounds differently on more threads
        model.fit(graph.edges, graph.weights, None if graph.events is None else graph.first_times)
    assert model.offsets_
    users, items = np.split(np.arange(graph.n_nodes), [graph.n_left or 0])
    unknown_user, unknown_item = len(model.users_), model.samples_.shape[1] - 1
    user_rows = model.users_.get_indexer(np.append(users, -1)) % (unknown_user + 1)
    item_rows = unknown_user + 1 + model.items_.get_indexer(items) % (len(model.items_) + 1)

    # A cell's offset is its user's plus its item's, so each row is paired with an unknown one.
    rows = np.arange(unknown_item + 1)
    is_user = rows <= unknown_user
    cells = np.column_stack(
        [np.where(is_user, rows, unknown_user), np.where(is_user, unknown_item, rows)]
    )
    offsets = np.array(model.offsets_.moments(cells, None))
    offsets[:, is_user] -= offsets[:, [unknown_user]]
    least = offsets[1, is_user].min()  # what is left of a well-known user's is next to nothing
    offsets[1] -= np.where(is_user, least, -least)
    scale = [model.mean_, model.unit_, *model.scale_, (model.noise_ / model.unit_) ** 2]
    return RatingEstimates(user_rows, item_rows, model.samples_, offsets, np.array(scale))
