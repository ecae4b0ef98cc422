import numpy as np
import pandas as pd
import pytest

from pulink import PMF, AdaptivePMF, InputError
from pulink.papers.ratings import names
from pulink.papers.ratings.claims import findings, judge_claims
from pulink.papers.ratings.experiment import Split, matching_shift, run_split, with_fixed_weight
from pulink.papers.ratings.measures import Scale, measure
from pulink.papers.ratings.swings import user_range_sums
from pulink.papers.ratings.tables import make_tables, table4
from pulink.papers.verdicts import Judge
from pulink.ratings.generate import generate_ratings

RATINGS = generate_ratings(50, 40, 1200, seed=0).astype({"user": "category", "item": str})
SETTINGS = {
    "seed": 0,
    "test_share": 0.1,
    "pmf": {"n_epochs": 10},
    "adaptive": {},
    "bayesian": {"n_samples": 10, "burn_in": 5},
    "sweeps": {"regularization": [0.1, 0.5], "n_factors": [2, 5, 20], "n_epochs": [2, 5]},
    "tuning": {"validation_share": 0.2, "xi2": [0.2, 0.5, 1], "regularization": [0.05, 0.2]},
}


def run(ratings, **changes):
    def runs(*parts):
        tables = [
            run_split(ratings, n, part, **SETTINGS | changes) for part in parts for n in range(3)
        ]
        return pd.concat(tables, ignore_index=True)

    return runs("fig2", "fig3"), runs("models")


def test_test_ratings_reach_no_model_and_no_choice():
    split = Split.draw(RATINGS, 0.1, np.random.default_rng(0))
    assert (len(split.train), len(split.test)) == (1080, 120)
    assert split.train.index.intersection(split.test.index).empty

    flipped = RATINGS.copy()
    flipped.loc[split.test.index, "rating"] = 6 - split.test["rating"]
    before, after = (run_split(ratings, 0, "models", **SETTINGS) for ratings in (RATINGS, flipped))
    learnt = ["xi2", "regularization", "synthetic ratings", "shift", "width"]
    pd.testing.assert_frame_equal(before[learnt], after[learnt])
    assert (before["RMSE"] < after["RMSE"]).all()


def test_the_tuned_plain_model_differs_only_in_the_boosting():
    pairs, stars = RATINGS[["user", "item"]], RATINGS["rating"]
    settings = {"n_epochs": 1, "random_state": 0}  # the weights first move after an epoch
    adaptive = AdaptivePMF(xi2=0.3, regularization=0.05, **settings).fit(pairs, stars)
    plain = with_fixed_weight(PMF(**settings), 0.3, 0.05).fit(pairs, stars)
    assert plain.factors_ == pytest.approx(adaptive.factors_, abs=1e-5)


def test_the_shift_matches_the_rival():
    predicted, truth = np.array([3.0, 3.5, 4]), np.array([1.0, 2, 2])
    shift = matching_shift(predicted, predicted - 0.4, truth=truth, scale=(1, 5))
    assert shift == pytest.approx(-0.4)


def test_measures_on_a_scale_of_ten():
    scale = Scale.of(np.arange(11.0))
    found = measure(np.array([3.0, 1, 10, 6]), np.array([0.0, 1, 9, 10]), scale)
    assert found["RMSE"] == pytest.approx(6.5**0.5)
    assert found["rated from 0"] == found[names.LOW_RMSE] == pytest.approx(4.5**0.5)
    assert found["rated from 8"] == pytest.approx(8.5**0.5)
    assert np.isnan(found["rated from 4"])
    assert found["accuracy: share within ±0.5 of the rating"] == 0.5
    assert found["accuracy: 1 - mean absolute error / range"] == pytest.approx(0.8)


def test_claims_follow_the_results():
    sweeps, models = run(RATINGS)
    favoured = (sweeps["regularization"] == 0.1) & (sweeps["n_factors"] == 5)
    for gain, verdict in (1, "held"), (-1, "did not hold"):
        claims = judge_claims(
            sweeps.assign(RMSE=sweeps["RMSE"] - gain * (favoured + sweeps["n_epochs"])),
            models.assign(RMSE=models["RMSE"] - gain * (models["model"] == names.ADAPTIVE)),
            Judge(0.1, gives_verdicts=True),
        )
        moved = claims[claims["claim"].str.contains("lambda|iterations|Dimension 5|Adaptive")]
        assert moved["verdict"].tolist() == [verdict] * 5


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:.*one distinct point")
@pytest.mark.parametrize(
    "values",
    [np.arange(1200) % 2, np.random.default_rng(0).lognormal(0, 2, 1200), np.arange(1200) > 2],
    ids=["two values", "skewed", "hardly any low"],
)
def test_any_scale_gives_whole_tables(values):
    ratings = RATINGS.assign(rating=values.astype(float))
    single = {"regularization": [0.1], "n_factors": [3], "n_epochs": [2]}
    (sweeps, models), judge = run(ratings, sweeps=single), Judge(0.1, gives_verdicts=False)
    tables = make_tables(sweeps, models, user_range_sums(ratings), "mine", judge)
    assert tables["models"][0]["RMSE"].count() == 7
    assert table4(models, "")[0].set_index("definition").stack().between(0, 1).all()
    claims = tables["claims"][0]
    assert not claims.claim.str.contains("lambda|imension").any()  # one setting tests none of these
    assert set(claims.verdict) == {"no verdict"}
    assert "gives no verdict on the paper" in list(findings(models, claims, judge))[-1]


@pytest.mark.parametrize("ratings", [RATINGS[:99], RATINGS.assign(rating=3.0)])
def test_too_little_to_learn_is_refused(ratings):
    with pytest.raises(InputError, match="at least 100 ratings of at least 2 values"):
        run(ratings)
