"""From a score to the chance that a given missing link is this pair.

Held-out edges show how densely missing links lie at each depth of the ranking. The final scores
see more edges than those of the folds did and so run higher. They are matched by depth, not by
value, which keeps the chances from running high as well.
"""

import numpy as np
from sklearn.isotonic import isotonic_regression

from pulink.predictor.sampling import Scored

FEWEST_EDGES = 20  # in a bin
BINS = 40
HIGHEST = 0.995


class Calibration:
    def __init__(self, out_of_fold: Scored, in_use: Scored) -> None:
        edges = np.sort(out_of_fold.edges)[::-1]
        ends = _bin_ends(len(edges))
        scores, depths = _depths(out_of_fold)

        def depth_of(values: np.ndarray) -> np.ndarray:
            return np.append(0, depths)[np.searchsorted(-scores, -values, side="right")]

        bottoms = np.append(depth_of(edges[ends[:-1] - 1]), depths[-1])
        pairs, counts = np.diff(bottoms, prepend=0) + 1, np.diff(ends, prepend=0)
        density = counts / len(edges) / pairs
        density = isotonic_regression(density, sample_weight=pairs, increasing=False)
        final_scores, final_depths = _depths(in_use)
        middles = depth_of(edges[ends - (counts + 1) // 2])
        knots = np.interp(middles, final_depths, final_scores)
        self._knots, first = np.unique(knots[::-1], return_index=True)
        self._log_density = np.log(density[::-1][first])

    def probability(self, scores: np.ndarray, missing: float) -> np.ndarray:
        """The chance that each pair is a link, if `missing` links are missing in all."""
        density = np.exp(np.interp(scores, self._knots, self._log_density))
        return np.minimum(missing * density, HIGHEST)


def _depths(scored: Scored) -> tuple[np.ndarray, np.ndarray]:
    """The unlabeled scores from the highest down, and how many pairs score as high as each."""
    order = np.argsort(-scored.unlabeled, kind="stable")
    return scored.unlabeled[order], scored.weights[order].cumsum()


def _bin_ends(count: int) -> np.ndarray:
    """Bins of ranked edges, finest at the top and the bottom, where the density changes most."""
    ends = [0]
    while True:
        size = max(FEWEST_EDGES, min(count // BINS, ends[-1] // 2, (count - ends[-1]) // 2))
        if count - ends[-1] - size < FEWEST_EDGES:
            return np.array([*ends[1:], count])
        ends.append(ends[-1] + size)
