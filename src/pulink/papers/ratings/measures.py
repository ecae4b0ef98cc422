"""Errors and accuracies of predicted ratings, on any scale."""

from typing import NamedTuple

import numpy as np

from pulink.papers.ratings import names
from pulink.ratings.stars import STARS, as_stars, is_low

TOLERANCES = 0.5, 1, 1.5, 2  # stars


class Scale(NamedTuple):
    """A range of ratings in at most five bands: single values if there are so few."""

    ends: tuple[float, float]
    bands: dict[str, float]  # each band's name, and the rating at which it starts

    @classmethod
    def of(cls, ratings: np.ndarray) -> "Scale":
        values = np.unique(ratings)
        if len(values) <= STARS:
            bands = {f"{value:g}": value for value in values}
        else:
            starts = np.linspace(values[0], values[-1], STARS, endpoint=False)
            bands = {f"from {start:g}": start for start in starts}
        return cls((values[0], values[-1]), bands)


def rmse(predicted: np.ndarray, truth: np.ndarray) -> float:
    return float(np.sqrt(np.square(predicted - truth).mean())) if len(truth) else np.nan


def measure(predicted: np.ndarray, truth: np.ndarray, scale: Scale) -> dict[str, float]:
    """RMSE overall and for parts of the scale, and accuracy under several definitions."""
    bands = np.digitize(truth, list(scale.bands.values())) - 1
    parts = {names.BY_RATING + name: bands == at for at, name in enumerate(scale.bands)}
    parts[names.LOW_RMSE] = is_low(truth, scale.ends)

    guessed, given = as_stars(predicted, scale.ends), as_stars(truth, scale.ends)
    misses = np.abs(guessed - given)
    hits = {f"share within ±{stars} of the rating": misses <= stars for stars in TOLERANCES}
    hits["share on the right side of 2.5"] = (guessed < 2.5) == (given < 2.5)
    hits["share on the right side of 3.5"] = (guessed < 3.5) == (given < 3.5)
    hits["1 - mean absolute error / range"] = 1 - misses / (STARS - 1)
    return {
        "RMSE": rmse(predicted, truth),
        **{name: rmse(predicted[part], truth[part]) for name, part in parts.items()},
        **{names.ACCURACY + name: float(values.mean()) for name, values in hits.items()},
    }
