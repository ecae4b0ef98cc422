import numpy as np
import pytest
from sklearn.linear_model import Ridge

from pulink.evaluation.ndcg import best_of_each, ndcg
from pulink.evaluation.per_user import hide_latest
from pulink.recommender import neighbours, ridge
from pulink.recommender.baselines import (
    EASE,
    Popularity,
    RecentEASE,
    RecentPopularity,
    SimilarItems,
)
from pulink.recommender.histories import Histories


@pytest.fixture(scope="module")
def histories(graph):
    return Histories.of(graph, 0)


def followed(histories, reach):
    """How often item i followed item j, by brute force."""
    counts = np.zeros((histories.n_items, histories.n_items))
    for items in np.split(histories.items, histories.starts[1:-1]):
        for earlier, later in zip(*np.triu_indices(len(items), 1), strict=True):
            counts[items[later], items[earlier]] += max(1 - (later - earlier) / reach, 0)
    return counts


def test_ease_is_a_ridge_regression_of_each_item_on_the_others(histories):
    ones = histories.recency(None)
    rated = histories.matrix(ones).toarray()[:, ridge.head(histories)]
    expected = Ridge(30, fit_intercept=False).fit(np.delete(rated, 7, axis=1), rated[:, 7]).coef_
    weights = ridge.ease(ridge.gram(histories, ridge.head(histories)), 30)
    assert weights[7] == pytest.approx(np.insert(expected, 7, 0), abs=1e-5)


def test_neighbours_match_brute_force(histories, monkeypatch):
    after, users = followed(histories, 30), histories.popularity + neighbours.SHRINKAGE
    assert neighbours.transitions(histories).toarray() == pytest.approx(after / users, abs=1e-6)
    some = np.arange(90, 30, -2)
    assert neighbours.successions(histories, some) == pytest.approx(after[some][:, some], abs=1e-5)

    monkeypatch.setattr(neighbours, "NEIGHBOURS", 6)
    after = followed(histories, 5)
    largest = np.sort((after + after.T) / np.sqrt(np.outer(users, users)))[:, -6:]
    found = neighbours.similar_items(histories, 5).toarray()
    assert np.sort(found)[:, -6:] == pytest.approx(largest, abs=1e-6)
    assert np.count_nonzero(found, axis=1).max() == 6


def best_items(model, histories, count):
    return np.add(model.score_.best_items(histories, count), [0, histories.n_users])


@pytest.mark.parametrize("kind", [Popularity, RecentPopularity, SimilarItems, EASE, RecentEASE])
def test_lists_hold_the_best_unrated_items(graph, histories, kind):
    model, pairs = kind().fit(graph), graph.pairs.all_open()
    scores, lists = model.score_pairs(pairs), best_items(model, histories, 5)
    assert graph.pairs.is_open(lists).all()
    assert np.array_equal(model.score_pairs(lists), scores[best_of_each(pairs, scores, 5)])
    everything = best_items(model, histories, 1000)
    assert np.array_equal(graph.pairs.distinct(everything), pairs)
    assert len(everything) == len(pairs)


def gain(kind, graph):
    holdout = hide_latest(graph, 0)
    pairs = holdout.observed.pairs.all_open()
    return ndcg(holdout.hidden, pairs, kind().fit(holdout.observed).score_pairs(pairs)).mean()


def test_recency_pays_in_a_series(graph):
    assert gain(RecentEASE, graph) > 1.5 * gain(EASE, graph) > 3 * gain(Popularity, graph)


def test_als_beats_popularity(graph):
    pytest.importorskip("implicit")
    from pulink.recommender.als import ALS

    assert gain(ALS, graph) > 2 * gain(Popularity, graph)
