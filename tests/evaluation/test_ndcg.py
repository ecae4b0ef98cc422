import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from pulink.evaluation.ndcg import ndcg


def test_ndcg_is_scikit_learns_and_gains_nothing_from_the_order_of_ties():
    random = np.random.default_rng(0)
    truth, scores = random.random((30, 40)) < random.random((30, 1)) ** 2, random.random((30, 40))
    pairs, tested = np.argwhere(np.ones_like(truth)), np.flatnonzero(truth.any(axis=1))
    hidden = np.argwhere(truth)
    expected = [ndcg_score(truth[[user]], scores[[user]], k=10) for user in tested]
    assert ndcg(hidden, pairs, scores.ravel()) == pytest.approx(expected)
    hidden_first, tied = pairs[np.argsort(~truth.ravel())], np.zeros(len(pairs))
    assert np.array_equal(ndcg(hidden, hidden_first, tied), ndcg(hidden, pairs, tied))
