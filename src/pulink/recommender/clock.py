"""The clock that all users share. It counts ratings, so it needs no unit and has no gaps."""

import numpy as np

from pulink.recommender.histories import Histories


class Clock:
    """An *age* is the share of all known ratings that came after a time: 0 now, 1 at the start."""

    def __init__(self, known: Histories) -> None:
        self._known = known
        self._times, moments, counts = np.unique(
            known.times, return_inverse=True, return_counts=True
        )
        self._ages = 1 - (counts.cumsum() - counts / 2) / len(known.times)  # ties meet halfway
        self.ages = self._ages[moments]  # of each known rating

    def age(self, times: np.ndarray) -> np.ndarray:
        return np.interp(times, self._times, self._ages, left=1, right=0)

    def recent_counts(self, half_life: float) -> np.ndarray:
        """Each item's number of ratings. The latest count 1, and half for each `half_life`."""
        weights = 0.5 ** ((self.ages - self._ages[-1]) / half_life)
        return np.bincount(self._known.items, weights, self._known.n_items)
