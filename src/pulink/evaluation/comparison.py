"""Whether one method beat another: a paired interval, and the one rule for a win."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

USUAL_LEVEL = 0.95


class Comparison(NamedTuple):
    """A mean gain and its interval, whose ends are NaN if there is only one gain."""

    gain: float
    low: float
    high: float

    @property
    def outcome(self) -> Literal["ahead", "level", "behind"]:
        """A win or a loss needs an interval that leaves out zero."""
        return "ahead" if self.low > 0 else "behind" if self.high < 0 else "level"


def compare(gains: ArrayLike, test_share: float = 0.0, level: float = USUAL_LEVEL) -> Comparison:
    """The t interval of paired `gains`: one method's results less another's on the same tests.

    Splits of one data set share training data, so their gains agree more than fresh data would.
    If each split tests `test_share` of the data, the mean of n gains of variance s² is given the
    variance s² (1 / n + test_share / (1 - test_share)) (Nadeau and Bengio, 2003).

    For one split, leave `test_share` at 0 and give a gain for each node or user, or the
    differences of two rankings' `pseudo_values`.
    """
    gains = np.asarray(gains, float)
    n, mean = len(gains), float(gains.mean())
    if n < 2:
        return Comparison(mean, np.nan, np.nan)
    variance = gains.var(ddof=1) * (1 / n + test_share / (1 - test_share))
    reach = float(stdtrit(n - 1, (1 + level) / 2) * np.sqrt(variance))
    return Comparison(mean, mean - reach, mean + reach)
