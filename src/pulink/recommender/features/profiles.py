"""What is known of an item by itself, and how that compares with a user's usual items."""

import numpy as np

from pulink.predictor.features.block import Columns
from pulink.recommender.histories import Histories, Levels, shrunk_means
from pulink.threads import Threads

HALF_LIFE = 8  # in items


class Profiles:
    """How many ratings an item has, how high they are and how late in its users' histories.

    A user is described by the means of those over their items, and the pair by the differences.
    """

    def __init__(self, known: Histories, timed: bool, levels: Levels | None) -> None:
        users, items, n_items = known.users, known.items, known.n_items
        self._popularity = known.popularity
        self._of_items = {
            "log_ratings": np.log1p(known.popularity),
            "users_activity": shrunk_means(items, np.log(known.lengths[users]), n_items),
        }
        if levels:
            self._of_items["level"] = shrunk_means(items, levels.of(known.ratings), n_items)
        if timed:
            places = known.shared_by_ties(known.places + 0.5)
            self._of_items["lateness"] = shrunk_means(items, places / known.lengths[users], n_items)
            self._of_items["log_place"] = shrunk_means(items, np.log(places), n_items)

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        (users, items), shares = pairs.T, histories.shares(HALF_LIFE)
        columns = {"user_ratings": histories.lengths[users], "ratings": self._popularity[items]}
        for name, values in self._of_items.items():
            usual = histories.sums(shares * values[histories.items])
            columns |= {name: values[items], f"{name}_above_usual": values[items] - usual[users]}
        return columns
