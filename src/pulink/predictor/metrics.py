"""Ranking metrics, edge by edge, with no credit for the order of ties.

`hits` are the scores of the true links, and `ranked` those of all candidates in rising order.
"""

import numpy as np


def edge_precisions(hits: np.ndarray, ranked: np.ndarray) -> np.ndarray:
    """The precision down to each hit's score. Their mean is the average precision."""
    return _as_high(np.sort(hits), hits) / _as_high(ranked, hits)


def edge_wins(hits: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The share of `others` that each hit beats, a tie counting half. Their mean is ROC AUC."""
    others = np.sort(others)
    below = np.searchsorted(others, hits) + np.searchsorted(others, hits, side="right")
    return below / (2 * len(others))


def precision_at(depth: int, hits: np.ndarray, ranked: np.ndarray) -> float:
    """The expected share of hits in the top `depth`, or NaN if there are fewer candidates."""
    if depth > len(ranked):
        return np.nan
    last = ranked[-depth]
    above = len(ranked) - np.searchsorted(ranked, last, side="right")
    admitted = (depth - above) / (_as_high(ranked, last) - above)
    return float(np.sum(hits > last) + admitted * np.sum(hits == last)) / depth


def _as_high(ranked: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return len(ranked) - np.searchsorted(ranked, scores)
