"""Each block against its formula in dense matrices."""

import numpy as np
import pytest

from pulink.recommender import ridge
from pulink.recommender.features import spectral
from pulink.recommender.features.item_weights import ItemWeights
from pulink.recommender.features.similar_users import SimilarUsers
from pulink.recommender.histories import Histories, numbered
from pulink.recommender.neighbours import transitions
from pulink.threads import Threads


@pytest.fixture(scope="module")
def known(graph):
    return Histories.of(graph, 0)


@pytest.fixture(scope="module")
def rated(known):
    return known.matrix(known.recency(None)).toarray().astype(float)


@pytest.fixture(scope="module")
def pairs(graph):
    return numbered(graph, np.random.default_rng(0).permutation(graph.pairs.all_open())[:3000])


def test_item_weights_are_products_with_the_histories(known, pairs, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_ITEMS", 100)
    found = ItemWeights(known, True, None).columns(known, pairs, Threads())
    ease, head = np.zeros((known.n_items,) * 2), ridge.head(known)
    ease[np.ix_(head, head)] = ridge.ease(ridge.gram(known, head), 500)
    recent = known.matrix(known.recency(8)).toarray()
    recent /= recent.sum(axis=1, keepdims=True)
    for name, weights in ("ease", ease), ("transitions", transitions(known).toarray()):
        expected = (recent @ weights.T)[tuple(pairs.T)]
        assert found[f"{name}_last_8"] == pytest.approx(expected, abs=1e-6)


def test_similar_users_give_the_linear_filter_and_powers_of_cosines(known, rated, pairs):
    found = SimilarUsers(known, np.random.default_rng(0)).columns(known, pairs, Threads())
    lengths, rarity = rated.sum(axis=1, keepdims=True), (1 + rated.sum(axis=0)) ** -0.5
    normalised = rated * rarity / np.sqrt(lengths)
    walk = rated / lengths @ normalised.T @ normalised
    assert found["walk"] == pytest.approx(walk[tuple(pairs.T)], abs=1e-6)
    shared = rated * rarity @ rated.T
    cosines = shared / np.sqrt(np.outer(shared.diagonal(), shared.diagonal()))
    assert found["squares"] == pytest.approx(np.sqrt(cosines**2 @ rated)[tuple(pairs.T)], abs=1e-5)


def test_the_low_pass_filter_follows_an_exact_svd(known, rated, pairs):
    found = spectral.LowPass(known, np.random.default_rng(0)).columns(known, pairs, Threads())
    lengths, rarity = rated.sum(axis=1, keepdims=True), (1 + rated.sum(axis=0)) ** -0.5
    vectors = np.linalg.svd(rated * rarity / np.sqrt(lengths))[2][: spectral.LEAST_RANK]
    expected = (rated * rarity / lengths @ vectors.T @ vectors / rarity)[tuple(pairs.T)]
    assert np.corrcoef(found["low_pass_2"], expected)[0, 1] > 0.85
