import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import root_mean_squared_error as rmse

from pulink import BayesianPMF, InputError
from pulink.ratings.context import _draw_offsets
from pulink.ratings.generate import generate_ratings

TABLE = generate_ratings(100, 60, 3000, seed=0)
PAIRS, STARS = TABLE[["user", "item"]].to_numpy(), TABLE["rating"].to_numpy()
RANDOM = np.random.default_rng(0)
SITTINGS = RANDOM.integers(3, size=len(PAIRS))
TIMES = 1e6 * SITTINGS + 1000 * PAIRS[:, 0]
MOODY = STARS + RANDOM.normal(0, 1, (100, 3))[PAIRS[:, 0], SITTINGS]
TRAIN, TEST = slice(600, None), slice(600)


def fitted(ratings, times=None, pairs=PAIRS, **settings):
    model = BayesianPMF(n_factors=4, n_samples=40, random_state=0, **settings)
    return model.fit(pairs[TRAIN], ratings[TRAIN], None if times is None else times[TRAIN])


def error(ratings, times=None, pairs=PAIRS, **settings):
    model = fitted(ratings, times, pairs, **settings)
    return rmse(ratings[TEST], model.predict(pairs[TEST], None if times is None else times[TEST]))


def test_offset_draws_match_dense_algebra():
    random = np.random.default_rng(0)
    places = random.integers([[0], [3]], [[3], [8]], (2, 40), "u4")
    offsets, normals = random.standard_normal((2, 8), "f4")
    errors, variances = random.standard_normal(40, "f4"), np.array([0.5, 0.1])
    design, expected = np.eye(8)[places].sum(axis=0), offsets.astype(float)
    for at in range(8):
        expected[at] = 0
        precision = 1 / variances[int(at >= 3)] + 2 * design[:, at].sum()
        pull = 2 * design[:, at] @ (errors - design @ expected)
        expected[at] = pull / precision + normals[at] / precision**0.5

    totals = _draw_offsets(offsets, np.array([0, 3, 8]), places, errors, 2.0, variances, normals)
    assert offsets == pytest.approx(expected, abs=1e-5)
    assert totals == pytest.approx(design @ expected, abs=1e-5)


def test_times_help_where_they_matter_and_do_no_harm_elsewhere():
    assert error(MOODY, TIMES) < 0.85 * error(MOODY)
    for useless in TIMES, np.zeros(len(PAIRS)):
        assert error(STARS, useless) < 1.02 * error(STARS)


def test_intervals_hold_in_known_and_in_new_sittings():
    known = SITTINGS < 2
    model = BayesianPMF(n_factors=4, random_state=0)
    model.fit(PAIRS[TRAIN][known[TRAIN]], MOODY[TRAIN][known[TRAIN]], TIMES[TRAIN][known[TRAIN]])
    low, high = model.predict_interval(PAIRS[TEST], times=TIMES[TEST]).T
    inside = (low <= MOODY[TEST]) & (MOODY[TEST] <= high)
    for rows in known[TEST], ~known[TEST]:
        assert inside[rows].mean() == pytest.approx(0.9, abs=0.07)
    future = PAIRS[~known]
    assert np.array_equal(model.predict(future), model.predict(future, TIMES[~known]))


def test_biases_help_with_few_ratings():
    random = np.random.default_rng(0)
    pairs = random.integers(600, size=(2400, 2)) + np.array([0, 600])
    ratings = random.normal(size=1200)[pairs].sum(axis=1) + random.normal(0, 0.3, 2400)
    assert error(ratings, pairs=pairs, biases=True) < 0.98 * error(ratings, pairs=pairs)


def test_dates_are_times_too():
    dates = pd.Series(pd.to_datetime(TIMES, unit="s", utc=True))
    assert error(MOODY, dates) == error(MOODY, TIMES)


def test_who_rated_what_tells_tastes_apart():
    """Two camps choose different items, and disagree about the few that both rate."""
    random = np.random.default_rng(0)
    users = random.integers(600, size=4000)
    shared = np.arange(4000) < 900
    items = np.where(shared, 0, 5 + 10 * (users % 2)) + random.integers(5, size=4000)
    ratings = np.where(shared, 2 * (users % 2) - 1, 0) + random.normal(0, 0.3, 4000)
    pairs = np.column_stack([users, items])
    assert error(ratings, pairs=pairs, implicit=True) < 0.7 * error(ratings, pairs=pairs)


@pytest.mark.parametrize(
    ("times", "message"),
    [([1], "2 pairs need 2 times"), ([1, None], "time 1 is"), (["May", "June"], "or datetimes")],
)
def test_bad_times_are_named(times, message):
    with pytest.raises(InputError, match=message):
        BayesianPMF().fit(PAIRS[:2], STARS[:2], times)


def test_times_need_a_model_that_has_seen_times():
    with pytest.raises(InputError, match="fitted without times"):
        fitted(STARS).predict(PAIRS, TIMES)
