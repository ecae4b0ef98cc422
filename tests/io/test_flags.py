import numpy as np
import pyarrow as pa
import pytest

from pulink.io.flags import to_flags


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("Y", "n"),
        ("TRUE", "false"),
        ("WAHR", "FALSCH"),
        ("+", "-"),
        ("Hit", "miss"),
        ("confirmed", "Not confirmed."),
        ("yes", "non-binder"),
        ("toxic", "non-toxic"),
        ("pass", "fail"),
    ],
)
def test_yes_and_no(yes, no):
    flags = to_flags(pa.array([no, yes, "NA", "maybe", "2.5", no]))
    np.testing.assert_array_equal(flags, [0, 1, np.nan, np.nan, 2.5, 0])


@pytest.mark.parametrize("texts", [["-", "x"], ["fail", "x"], ["Directed", "Undirected"]])
def test_words_that_are_no_answers_by_themselves(texts):
    assert np.isnan(to_flags(pa.array(texts))).all()
