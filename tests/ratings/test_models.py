"""The contract that all four rating models keep."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import cross_val_score

from pulink import PMF, AdaptivePMF, BayesianPMF, InputError, OversampledPMF
from pulink.ratings.generate import generate_ratings

TABLE = generate_ratings(80, 60, 3000, seed=0)
PAIRS, STARS = TABLE[["user", "item"]].to_numpy(), TABLE["rating"].to_numpy()


@pytest.fixture(params=[PMF, AdaptivePMF, BayesianPMF, OversampledPMF])
def model(request):
    return request.param(random_state=0)


def test_explains_held_out_ratings(model):
    assert cross_val_score(model, PAIRS, STARS, cv=3).min() > 0.1


def test_the_seed_fixes_the_result(model):
    first = model.fit(PAIRS, STARS).predict(PAIRS)
    assert np.array_equal(first, clone(model).fit(PAIRS, STARS).predict(PAIRS))
    assert np.array_equal(first, pickle.loads(pickle.dumps(model)).predict(PAIRS))
    assert not np.allclose(first, model.set_params(random_state=1).fit(PAIRS, STARS).predict(PAIRS))


@pytest.mark.parametrize(
    "rename",
    [
        lambda user, item: (f"u{user}", int(item)),
        lambda user, item: (2**63 + int(user), -0.5 * item),
        lambda user, item: ((int(user), "x"), int(item) if item % 2 else str(item)),
    ],
)
@pytest.mark.parametrize("container", [list, lambda rows: pd.DataFrame(rows, columns=["a", "b"])])
def test_ids_are_only_names(model, rename, container):
    named = container([rename(*pair) for pair in PAIRS])
    expected = clone(model).fit(PAIRS, STARS).predict(PAIRS)
    assert np.array_equal(model.fit(named, STARS).predict(named), expected)


def test_an_unknown_user_rates_like_the_average_one(model):
    model.fit(PAIRS, STARS)
    item_means = TABLE.groupby("item")["rating"].mean()
    guesses = model.predict([(-1, item) for item in item_means.index])
    assert np.corrcoef(guesses, item_means)[0, 1] > 0.8
    assert model.predict([(-1, -1)])[0] == pytest.approx(STARS.mean(), abs=0.5)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_scale_comes_from_the_data(model, unit):
    expected = clone(model).fit(PAIRS, STARS).predict(PAIRS)
    found = model.fit(PAIRS, unit * (STARS + 100)).predict(PAIRS) / unit - 100
    assert rmse(found, expected) < 0.05
    assert 1 - 1e-9 <= found.min() < found.max() <= 5 + 1e-9


@pytest.mark.parametrize("kind", [PMF, AdaptivePMF, BayesianPMF])
class TestOtherData:
    @pytest.mark.parametrize("shape", [(3000, 6, 12000), (600, 300, 9000)], ids=["tall", "sparse"])
    def test_defaults_beat_the_mean(self, kind, shape):
        table = generate_ratings(*shape, seed=1)
        pairs, stars = table[["user", "item"]], table["rating"]
        model = kind(random_state=0).fit(pairs[1000:], stars[1000:])
        assert model.score(pairs[:1000], stars[:1000]) > 0.1

    def test_heavy_tails_do_not_diverge(self, kind):
        counts = np.random.default_rng(0).pareto(0.7, len(PAIRS))
        assert kind(random_state=0).fit(PAIRS, counts).score(PAIRS, counts) > -1

    @pytest.mark.parametrize("count", [1, 40])
    def test_equal_ratings_are_predicted(self, kind, count):
        assert set(kind().fit(PAIRS[:count], [4] * count).predict(PAIRS)) == {4}


@pytest.mark.parametrize(
    ("pairs", "ratings", "message"),
    [
        ([(1, 2, 3)], [1], "rows of"),
        ([(1, 2), (None, 3)], [1, 2], "pair 1 lacks"),
        ([(1, 2), (2, 3)], [1], "2 pairs need 2 ratings"),
        ([(1, 2), (2, 3)], [1, np.nan], "rating 1 is nan"),
        ([(1, 2)], ["good"], "must be numbers"),
        (np.empty((0, 2)), [], "no ratings"),
    ],
)
def test_bad_data_is_named(model, pairs, ratings, message):
    with pytest.raises(InputError, match=message):
        model.fit(pairs, ratings)


def test_mistaken_queries_are_refused(model):
    with pytest.raises(NotFittedError):
        model.predict(PAIRS)
    model.fit(TABLE[["user", "item"]], STARS)
    with pytest.raises(InputError, match="same order"):
        model.predict(TABLE[["item", "user"]])
    with pytest.raises(InputError, match="would all be unknown"):
        model.predict(TABLE[["user", "item"]].astype(str))
    model.fit(TABLE[["user", "item"]].astype(str).astype("category"), STARS)  # as files are read
    with pytest.raises(InputError, match="would all be unknown"):
        model.predict([(1, 2)])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (PMF(n_factors=0), "n_factors must be"),
        (PMF(momentum=1), "momentum must be"),
        (AdaptivePMF(xi2=0), "xi2 must be"),
        (BayesianPMF(n_samples=2.5), "n_samples must be"),
        (BayesianPMF(n_samples=10**8), "the limit is 16"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(InputError, match=message):
        model.fit(PAIRS, STARS)


def test_the_chain_adds_low_ratings_in_free_cells():
    model = OversampledPMF(random_state=0).fit(PAIRS[:2000], STARS[:2000])
    new = model.synthetic_
    assert len(new) > 50
    assert new["rating"].between(1, 2).all()
    assert not pd.concat([TABLE[:2000], new]).duplicated(["user", "item"]).any()

    plain = AdaptivePMF(random_state=0).fit(PAIRS[:2000], STARS[:2000])
    low = PAIRS[2000:][STARS[2000:] <= 2]
    assert model.predict(low).mean() < plain.predict(low).mean()
