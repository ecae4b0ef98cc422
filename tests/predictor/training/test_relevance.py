from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.graph.data import Attribute, Events
from pulink.predictor.ranking.ranker import train
from pulink.predictor.training.relevance import irrelevant
from pulink.threads import Threads

NETWORK = nx.random_geometric_graph(100, 0.17, seed=0)
BARE = read_graph(NETWORK)
PLACES = np.array([NETWORK.nodes[node]["pos"] for node in range(100)])
ENDS = PLACES[BARE.edges]


def with_data(places, ends):
    """Short links weigh more, and links arrive from west to east."""
    order = np.argsort(ends[:, 0, 0], kind="stable")
    weights = 1 / np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    events = Events(order, np.arange(len(order), dtype=float), weights[order])
    attributes = (Attribute("place", "numbers", places),)
    return replace(BARE, weights=weights, events=events, attributes=attributes)


def shuffled(seed):
    rng = np.random.default_rng(seed)
    return with_data(rng.permutation(PLACES), rng.permutation(ENDS))


def test_data_that_bears_on_the_links_is_kept():
    assert irrelevant(with_data(PLACES, ENDS), np.random.default_rng(0)) == []


@pytest.mark.parametrize("seed", range(10))
def test_shuffled_data_is_set_aside(seed):
    found = irrelevant(shuffled(seed), np.random.default_rng(0))
    assert found == ["time", "weights", "attributes"]


def test_shuffled_data_changes_no_score():
    pairs = BARE.pairs.all_open()
    noisy, bare = (train(one, 0, Threads()).score(pairs) for one in (shuffled(0), BARE))
    assert np.array_equal(noisy, bare)
