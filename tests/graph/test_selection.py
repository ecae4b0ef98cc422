import numpy as np
import pandas as pd
import pytest

from pulink.graph.selection import first_of_each, largest, places


@pytest.mark.parametrize("seed", range(20))
def test_largest_agrees_with_a_stable_sort(seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(-3, 8, rng.integers(30)).astype(np.float32) / 7
    values *= rng.random(len(values)) < 0.7  # which makes negative zeros too
    order = np.argsort(-values, kind="stable")
    for count in (0, 1, 5, 40):
        assert largest(values, count).tolist() == order[values[order] > 0][:count].tolist()


def test_first_of_each_agrees_with_pandas():
    table = pd.DataFrame(np.random.default_rng(0).integers(6, size=(200, 3)), columns=[*"gab"])
    expected = table.sort_values([*"gab"]).groupby("g").head(4).index
    groups, *keys = table.to_numpy().T
    assert first_of_each(groups, 4, *keys).tolist() == expected.tolist()


def test_places_start_again_with_each_run():
    assert places(np.array([7, 7, 7, 2, 5, 5, 7])).tolist() == [0, 1, 2, 0, 0, 1, 0]
    assert places(np.array([], int)).tolist() == []
