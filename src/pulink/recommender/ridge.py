"""Dense item-to-item weights, from ridge regressions among the most popular items.

Entry (i, j) of each matrix says how much having rated the j-th of those speaks for the i-th.
"""

import numpy as np
from scipy import linalg

from pulink.recommender.histories import Histories
from pulink.recommender.neighbours import successions

MOST_ITEMS = 3000  # an inverse takes cubic time


def head(histories: Histories, most: int = MOST_ITEMS) -> np.ndarray:
    """The items that a regression covers."""
    return histories.most_popular[: min(most, MOST_ITEMS)]


def gram(histories: Histories, items: np.ndarray) -> np.ndarray:
    """How many users each two of `items` share."""
    rated = histories.matrix(np.ones(len(histories.items)))[:, items]
    return (rated.T @ rated).toarray()


def ease(gram: np.ndarray, penalty: float) -> np.ndarray:
    """EASE (Steck, 2019): each item regressed on all the others, by one inverse."""
    weights = _inverse(gram, penalty)
    weights /= -weights.diagonal()[:, None]
    np.fill_diagonal(weights, 0)
    return weights


def next_items(histories: Histories, items: np.ndarray, penalty: float) -> np.ndarray:
    """The regression of what users rated next on what they had rated just before."""
    after = successions(histories, items)
    together = after + after.T
    np.fill_diagonal(together, histories.popularity[items])
    return after @ _inverse(together, penalty)


def _inverse(gram: np.ndarray, penalty: float) -> np.ndarray:
    penalised = gram + np.float32(penalty) * np.eye(len(gram), dtype=np.float32)
    return np.ascontiguousarray(linalg.inv(penalised, overwrite_a=True))
