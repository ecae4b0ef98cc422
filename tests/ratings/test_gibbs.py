import numpy as np
import pytest

from pulink import BayesianPMF, InputError
from pulink.ratings.generate import NOISE, generate_ratings
from pulink.ratings.gibbs import PRIOR_STRENGTH, Observed, draw_factors, draw_prior


@pytest.mark.parametrize("rank", [1, 3, 10])
def test_factor_draws_match_dense_algebra(rank):
    random = np.random.default_rng(rank)
    rows, partners = random.integers(0, [[5], [8]], (2, 60), "u4")
    targets, others = random.standard_normal(60, "f4"), random.standard_normal((8, rank), "f4")
    prior = np.eye(rank) + 0.5
    pulls, normals = random.normal(size=(2, 6, rank))  # the last row has no ratings

    observed = Observed.group(rows, partners, 6)
    drawn = draw_factors(observed, targets, others, 1.7, prior, pulls, normals)
    for row in range(6):
        seen = others[partners[rows == row]]
        precision = prior + 1.7 * seen.T @ seen
        mean = np.linalg.solve(precision, pulls[row] + 1.7 * targets[rows == row] @ seen)
        noise = np.linalg.solve(np.linalg.cholesky(precision).T, normals[row])
        assert drawn[row] == pytest.approx(mean + noise, abs=1e-4)


def test_prior_draws_have_the_normal_wishart_moments():
    random = np.random.default_rng(0)
    factors = random.normal(size=(12, 2)) @ [[1, 0.8], [0, 0.5]] + [1, -2]
    draws = [draw_prior(factors, np.ones((12, 1)), random) for _ in range(4000)]
    means, precisions = np.array([m[0] for m, _ in draws]), np.array([p for _, p in draws])

    centre, weight = factors.mean(axis=0), 12 + PRIOR_STRENGTH
    scatter = np.eye(2) + 11 * np.cov(factors.T)
    scatter += 12 * PRIOR_STRENGTH / weight * np.outer(centre, centre)
    assert precisions.mean(axis=0) == pytest.approx(14 * np.linalg.inv(scatter), abs=0.03)
    assert means.mean(axis=0) == pytest.approx(12 * centre / weight, abs=0.02)
    assert np.cov(means.T) == pytest.approx(scatter / 11 / weight, abs=0.01)


@pytest.mark.parametrize("noise", [0.2, 1.0])
def test_intervals_cover_what_they_promise(noise):
    random = np.random.default_rng(0)
    pairs = np.column_stack(np.divmod(random.permutation(100 * 80), 80))
    users, items = random.normal(size=(2, 100, 2))
    ratings = (users[pairs[:, 0]] * items[pairs[:, 1]]).sum(axis=1) + random.normal(0, noise, 8000)
    model = BayesianPMF(n_factors=4, random_state=0).fit(pairs[:4000], ratings[:4000])

    assert model.noise_ == pytest.approx(noise, rel=0.1)
    for level in 0.5, 0.9:
        low, high = model.predict_interval(pairs[4000:], level).T
        inside = (low <= ratings[4000:]) & (ratings[4000:] <= high)
        assert inside.mean() == pytest.approx(level, abs=0.04)
    stranger, known = np.ptp(model.predict_interval([(-1, -1), (0, 0)]), axis=1)
    assert stranger > known
    with pytest.raises(InputError, match="between 0 and 1"):
        model.predict_interval(pairs, 90)


def test_the_burn_in_suffices_on_many_users():
    table = generate_ratings(5000, 2000, 200_000, seed=0)
    model = BayesianPMF(n_samples=1, random_state=0).fit(table[["user", "item"]], table["rating"])
    assert model.noise_ == pytest.approx(NOISE, abs=0.06)
