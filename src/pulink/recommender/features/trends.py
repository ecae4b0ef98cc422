"""Which items are in demand now, and how closely a user follows that."""

import numpy as np

from pulink.predictor.features.block import Columns
from pulink.recommender.clock import Clock
from pulink.recommender.histories import Histories
from pulink.threads import Threads

HALF_LIVES = (0.002, 0.01, 0.04, 0.16)  # as shares of all ratings
PRIOR = 0.3  # ratings added to a recent count, so that the ratio of two tiny ones says nothing
USER_HALF_LIFE = 8  # in items


class Trends:
    """An item's share of the latest ratings, its growth and its age, all by the `Clock`.

    A user is described by how long they have been away, and how new their items were when chosen.
    """

    def __init__(self, known: Histories) -> None:
        self._clock = clock = Clock(known)
        counts = [clock.recent_counts(life) + PRIOR for life in HALF_LIVES]
        shares = [count / (count - PRIOR).sum() for count in counts]
        shares.append((known.popularity + PRIOR) / len(known.items))
        self._first, last = np.zeros(known.n_items), np.ones(known.n_items)
        np.maximum.at(self._first, known.items, clock.ages)
        np.minimum.at(last, known.items, clock.ages)
        self._mean_age = np.bincount(
            known.items, clock.ages, known.n_items
        ) / known.popularity.clip(1)
        self._of_items = {"age": self._first, "idle": last, "mean_age": self._mean_age}
        for life, share, longer in zip(HALF_LIVES, shares, shares[1:], strict=False):
            self._of_items |= {f"share_{life}": share, f"growth_{life}": share / longer}

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        (users, items), shares = pairs.T, histories.shares(USER_HALF_LIFE)
        ages = self._clock.age(histories.times)
        away = np.ones(histories.n_users)
        np.minimum.at(away, histories.users, ages)
        # How old each of the user's items was when they chose it.
        waited = np.log(HALF_LIVES[1] + (self._first[histories.items] - ages).clip(min=0))
        usual_wait = histories.sums(shares * waited)[users]
        usual_age = histories.sums(shares * (self._mean_age[histories.items] - ages))[users]
        return {name: values[items] for name, values in self._of_items.items()} | {
            "user_away": away[users],
            "user_wait": usual_wait,
            "user_lag": usual_age,
            "age_above_usual": np.log(HALF_LIVES[1] + self._first[items]) - usual_wait,
            "age_at_last_visit": self._first[items] - away[users],
            "mean_age_at_last_visit": self._mean_age[items] - away[users],
        }
