import numpy as np
import pytest
from scipy import stats

from pulink.evaluation.comparison import compare

GAINS = np.array([0.3, 0.1, 0.25, 0.05, 0.2, 0.02])


def test_independent_gains_get_the_t_interval():
    expected = stats.ttest_1samp(GAINS, 0).confidence_interval(0.9)
    assert compare(GAINS, level=0.9) == pytest.approx((GAINS.mean(), *expected))


def test_overlapping_splits_widen_it_as_nadeau_and_bengio_say():
    plain, corrected = compare(GAINS), compare(GAINS, test_share=1 / 3)
    assert corrected.high - corrected.low == pytest.approx(2 * (plain.high - plain.low))
    assert (plain.outcome, corrected.outcome) == ("ahead", "level")


@pytest.mark.parametrize(
    ("gains", "outcome"), [(-GAINS, "behind"), ([1], "level"), ([0, 0], "level")]
)
def test_a_win_or_loss_needs_an_interval_without_zero(gains, outcome):
    assert compare(gains).outcome == outcome
