from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pulink import InputError, range_sum


def brute_force(values):
    runs = (values[start:stop] for start, stop in combinations(range(len(values) + 1), 2))
    return sum(Fraction(max(run)) - Fraction(min(run)) for run in runs)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 3) | st.integers(-(10**30), 10**30), max_size=20))
def test_integers_are_exact(values):
    assert range_sum(values) == brute_force(values)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(-1e18, 1e18), max_size=12))
def test_floats_are_rounded_once(values):
    assert range_sum(values) == float(brute_force(values))


def test_numpy_integers_do_not_overflow():
    assert range_sum(np.array([1, 4, 1], np.int8)) == 9
    assert range_sum(np.tile([0, 2**62 + 1], 5000)) == (2**62 + 1) * 10_000 * 9_999 // 2


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "3", None])
def test_only_finite_numbers_are_taken(value):
    with pytest.raises(InputError, match="finite numbers"):
        range_sum([1, value])
