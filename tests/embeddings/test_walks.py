"""Walks, windows and the skip-gram step, against brute force."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
import torch
from scipy.stats import chi2
from torch.nn.functional import logsigmoid

from pulink.embeddings.deepwalk import uniform_walks
from pulink.embeddings.node2vec import biased_walks
from pulink.embeddings.skipgram import descend, noise_table, padded
from pulink.embeddings.walks import window_pairs
from pulink.kernels import random_stream

KITE = nx.krackhardt_kite_graph()
LINKS = nx.to_scipy_sparse_array(KITE)
BOUNDS, NEIGHBOURS = LINKS.indptr.astype(np.int32), LINKS.indices.astype(np.int32)
STARTS = np.repeat(np.arange(len(KITE)), 4000)


def assert_steps_follow(walks, p, q):
    """A chi-squared test of each walk's first and last step against node2vec's definition."""
    assert np.array_equal(walks[:, 0], STARTS)
    assert LINKS[walks[:, :-1].ravel(), walks[:, 1:].ravel()].all()
    seen = Counter(map(tuple, walks[:, -3:].tolist()))
    seen.update((None, *step) for step in walks[:, :2].tolist())
    statistic = freedom = 0
    for previous, node in {step[:2] for step in seen}:
        counts = np.array([seen[previous, node, to] for to in KITE[node]])
        weights = np.array(
            [1 / p if to == previous else 1 if previous in KITE[to] else 1 / q for to in KITE[node]]
        )
        expected = counts.sum() * weights / weights.sum()
        statistic += ((counts - expected) ** 2 / expected).sum()
        freedom += len(counts) - 1
    assert chi2.sf(statistic, freedom) > 1e-4


def test_deepwalk_steps_are_uniform():
    assert_steps_follow(uniform_walks(BOUNDS, NEIGHBOURS, STARTS, 4, random_stream(0)), 1, 1)


@pytest.mark.parametrize("p, q", [(1, 1), (1, 0.5), (0.25, 4), (4, 0.25), (0.02, 1), (30, 30)])
def test_node2vec_steps_have_the_exact_bias(p, q):
    walks = biased_walks(BOUNDS, NEIGHBOURS, STARTS, 4, (1 / p, 1.0, 1 / q), random_stream(0))
    assert_steps_follow(walks, p, q)


@pytest.mark.parametrize("window", [1, 4, 20])
def test_a_pair_grows_rarer_with_its_distance(window):
    walks = np.tile(np.arange(8, dtype=np.int32), (5000, 1))
    counts = np.zeros((8, 8))
    np.add.at(counts, tuple(window_pairs(walks, window, random_stream(0)).T), 1)
    distance = np.abs(np.arange(8) - np.arange(8)[:, None])
    expected = np.clip(1 - (distance - 1) / window, 0, 1) * (distance > 0)
    assert counts / 5000 == pytest.approx(expected, abs=0.03)


def test_noise_follows_degree_to_the_three_quarters():
    table = noise_table(np.array([0, 1, 16, 0, 81, 0]))
    shares = np.bincount(table, minlength=6) / len(table)
    assert shares == pytest.approx(np.array([0, 1, 8, 0, 27, 0]) / 36, abs=1e-4)


@pytest.mark.parametrize("tied", [False, True])
def test_a_step_follows_the_gradient_of_the_loss(tied):
    vectors, contexts = map(padded, np.random.default_rng(0).normal(0, 0.3, (2, 3, 19)))
    v, c = (torch.tensor(start, requires_grad=True) for start in (vectors, contexts))
    if tied:
        contexts, c = vectors, v
    (-logsigmoid(v[0] @ c[1]) - logsigmoid(-v[0] @ c[2])).backward()
    pairs, noise = np.array([[0, 1]], np.int32), np.array([2], np.int32)
    descend(vectors, contexts, pairs, noise, (0, 16), (0, 1), 0.1, 0.0, random_stream(0))
    assert vectors == pytest.approx((v - 0.1 * v.grad).detach().numpy(), abs=2e-5)
    assert contexts == pytest.approx((c - 0.1 * c.grad).detach().numpy(), abs=2e-5)
