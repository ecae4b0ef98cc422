"""Ratings of any scale, as one to five stars."""

import numpy as np

STARS = 5


def as_stars(ratings: np.ndarray, scale: tuple[float, float]) -> np.ndarray:
    """Ratings on a scale that runs from 1 to 5."""
    return 1 + (STARS - 1) * (ratings - scale[0]) / ((scale[1] - scale[0]) or 1)


def is_low(ratings: np.ndarray, scale: tuple[float, float]) -> np.ndarray:
    """Whether each rating lies in the lowest quarter of the scale: 1 or 2 of five stars."""
    return as_stars(ratings, scale) <= 2
