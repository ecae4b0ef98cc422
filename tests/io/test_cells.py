import numpy as np
import pyarrow as pa
import pytest

from pulink.io.cells import ambiguous_numbers, to_numbers


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1,5", "-2e1", "NA", "inf", "x"], [1.5, -20, np.nan, np.nan, np.nan]),
        (["$1,200.50", "1,000", "45%", "\N{MINUS SIGN}3"], [1200.5, 1000, 45, -3]),
        (["1.200,5", "1.000"], [1200.5, 1000]),
        (["1 200", "1'000'000", "TRUE"], [1200, 1e6, 1]),
        (["0.123", "1.234", "870"], [0.123, 1.234, 870]),
    ],
)
def test_numbers(texts, values):
    np.testing.assert_array_equal(to_numbers(cells := pa.array(texts)), values)
    assert not ambiguous_numbers(cells, np.array(values, float)).any()


@pytest.mark.parametrize("texts", [["7", "1,234"], ["870", "1.234"], ["5", "1,000"]])
def test_a_mark_that_may_group_thousands(texts):
    cells = pa.array(texts)
    assert ambiguous_numbers(cells, to_numbers(cells)).tolist() == [False, True]
