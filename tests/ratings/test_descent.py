from itertools import islice

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from pulink import PMF, AdaptivePMF, InputError
from pulink.ratings.descent import batch_gradient, epochs
from pulink.ratings.generate import generate_ratings
from pulink.ratings.pmf import boost

PAPER = {"biases": False, "stabilize": False}
TABLE = generate_ratings(40, 30, 900, seed=0)
PAIRS, STARS = TABLE[["user", "item"]], TABLE["rating"].to_numpy()


@pytest.mark.parametrize("seed", range(5))
def test_gradient_matches_finite_differences(seed):
    random = np.random.default_rng(seed)
    factors = random.normal(size=(9, 3)).astype("f4")
    cells = random.integers([0, 4], [4, 9], (30, 2)).astype("u4")
    targets, weights = random.random((2, 30), "f4")
    batch = random.choice(30, 20, replace=False).astype("u4")

    def loss(flat):
        users, items = flat.reshape(9, 3)[cells[batch].T]
        errors = targets[batch] - (users * items).sum(axis=1)
        return weights[batch] @ errors**2 + 0.3 / 2 * (users**2 + items**2).sum()

    gradient, *_ = batch_gradient(factors, cells, targets, weights, batch, 0.3)
    expected = approx_fprime(factors.ravel().astype(float), loss)
    assert gradient.ravel() == pytest.approx(expected, abs=1e-4)


def test_deals_are_fair_permutations():
    deals = list(islice(epochs(7, 3, seed=0), 3000))
    assert list(map(len, deals[0])) == [2, 2, 3]
    orders = np.array(list(map(np.concatenate, deals)))
    assert (np.sort(orders) == np.arange(7)).all()
    assert np.bincount(orders[:, :2].ravel()) / 3000 == pytest.approx([2 / 7] * 7, abs=0.03)


@pytest.mark.parametrize("adaptive", [False, True])
def test_training_follows_the_documented_equations(adaptive):
    settings = {"n_batches": 1, "n_epochs": 8, "random_state": 0, **PAPER}
    model = AdaptivePMF(eta=0.2, xi1=0.5, **settings) if adaptive else PMF(**settings)
    model.fit(PAIRS, STARS)

    users, items = PAIRS["user"].factorize()[0], PAIRS["item"].factorize()[0] + 41
    factors = np.random.RandomState(0).normal(0, 0.1, (72, 5))
    velocity, shares = 0, np.full(900, 0.5 / 900)

    def errors():
        return STARS - STARS.mean() - (factors[users] * factors[items]).sum(axis=1)

    for _ in range(8):
        pull = (errors() * (0.35 * 900 * shares if adaptive else 1))[:, None]
        gradient = np.zeros_like(factors)
        np.add.at(gradient, users, -2 * pull * factors[items] + 0.1 * factors[users])
        np.add.at(gradient, items, -2 * pull * factors[users] + 0.1 * factors[items])
        velocity = 0.8 * velocity + 0.005 * gradient
        factors -= velocity
        sizes = np.abs(errors())
        hard = sizes - sizes.mean() > 0.2 * sizes.std()
        rate = shares[hard].sum() / shares.sum()
        shares = shares * np.exp(np.where(hard, 1, -1) * np.log((1 - rate) / rate) / 2)
        shares /= shares.sum()

    assert model.user_factors_ == pytest.approx(factors[:40], abs=1e-4)
    assert model.item_factors_ == pytest.approx(factors[41:71], abs=1e-4)


def test_boosting_gives_the_hard_ratings_half_of_the_weight():
    assert boost(np.ones(4), np.array([0.1, -0.1, 0.1, -3]), 0) == pytest.approx([2 / 3] * 3 + [2])
    assert boost(np.ones(4), np.zeros(4), 0) == pytest.approx([1] * 4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [PMF, AdaptivePMF])
@pytest.mark.parametrize("n_batches", [3, 9], ids=["still finite", "overflowed"])
def test_divergence_is_an_error(kind, n_batches):
    model = kind(learning_rate=5, n_epochs=1, n_batches=n_batches, random_state=0, **PAPER)
    with pytest.raises(InputError, match=r"diverged.*learning_rate"):
        model.fit(PAIRS, STARS)
