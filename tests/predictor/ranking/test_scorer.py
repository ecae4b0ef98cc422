import numpy as np
import pytest
import xgboost

from pulink.predictor.ranking.scorer import squashed
from pulink.predictor.ranking.trees import DEPTH, Trees


@pytest.mark.parametrize("min_child_weight", [1, 100, 10_000])  # full, ragged and bare trees
def test_trees_as_arrays_score_as_xgboost_does(min_child_weight):
    rng = np.random.default_rng(0)
    rows = rng.integers(-20, 20, (2500, 6)).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] + 50 * rng.standard_normal(2500) > 0
    settings = {"max_depth": DEPTH, "min_child_weight": min_child_weight, "base_score": 0}
    booster = xgboost.train(settings | {"nthread": 1}, xgboost.DMatrix(rows, labels), 10)
    found = Trees.of(booster).margin(rows.T.copy())
    assert found == pytest.approx(booster.inplace_predict(rows), abs=1e-5)


def test_squashing_is_monotone_and_close_to_a_logarithm():
    values = np.sinh(np.linspace(-30, 30, 1001))
    found = squashed([values], np.array([0.5]))[0]
    assert (np.diff(found) > 0).all()
    assert found == pytest.approx(np.sign(values) * np.log1p(np.abs(values) / 0.5), abs=0.06)
