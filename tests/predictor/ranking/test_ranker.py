"""Each kind of data lets the model find links that the bare graph cannot explain."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from pulink import read_graph
from pulink.evaluation.holdouts import hide_future, hide_nodes, hide_share
from pulink.graph.data import Attribute
from pulink.predictor.ranking import ranker
from pulink.predictor.ranking.ranker import Ranker, train
from pulink.threads import Threads

ONE = Threads()


def auc(model, links, others):
    scores = model.score(np.concatenate([links, others]))
    return roc_auc_score(np.arange(len(scores)) < len(links), scores)


def test_attributes_place_new_nodes():
    network = nx.random_geometric_graph(120, 0.17, seed=0)
    places = np.array([network.nodes[node]["pos"] for node in range(120)])
    graph = replace(read_graph(network), attributes=(Attribute("place", "numbers", places),))
    new = np.arange(0, 120, 10)
    seen, hidden = hide_nodes(graph, new)
    others, model = graph.pairs.open_from(new), train(seen, 0, ONE)
    assert auc(model, hidden, others) > 0.95
    restored = Ranker.from_arrays(seen, 0, model.arrays())
    restored.threads = Threads(2)
    assert np.array_equal(restored.score(others[::7]), model.score(others)[::7])


def test_direction_tells_a_link_from_its_reverse():
    network = nx.DiGraph(
        (max(edge), min(edge)) for edge in nx.barabasi_albert_graph(120, 4, 0).edges
    )
    seen, hidden = hide_share(read_graph(network, directed=True), 0.15, np.random.default_rng(0))
    assert auc(train(seen, 0, ONE), hidden, hidden[:, ::-1]) > 0.85


def test_times_find_the_nodes_that_are_active_now():
    rng = np.random.default_rng(0)
    starts = np.arange(1000)[:, None] // 4  # the active nodes drift, twice round a ring
    ends = (starts + rng.integers(40, size=(1000, 2))) % 125
    rows = pd.DataFrame(ends, columns=["source", "target"]).assign(time=np.arange(1000))
    graph = read_graph(rows, time="time")
    seen, hidden = hide_future(graph)
    timed, timeless = (train(one, 0, ONE) for one in (seen, replace(seen, events=None)))
    others = graph.pairs.all_open()
    assert auc(timed, hidden, others) > auc(timeless, hidden, others) + 0.05


def test_staged_search_keeps_the_exhaustive_top(monkeypatch):
    graph = read_graph(nx.powerlaw_cluster_graph(400, 4, 0.6, seed=0))
    model, nodes = train(graph, 0, ONE), np.arange(0, 400, 9)
    whole, partners = model.sample_to(None), model.best_partners(nodes, 10)[0]
    assert len(whole.pairs) == graph.pairs.n_open
    for name, value in {
        "HEAD": (20_000, 20_000),
        "TAIL": 3000,
        "ALL_PAIRS": 0,
        "CANDIDATES_PER_ROW": 10,
    }.items():
        monkeypatch.setattr(ranker, name, value)
    staged = model.sample_to(200)
    assert len(staged.pairs) < len(whole.pairs) / 3
    assert staged.weights.sum() == pytest.approx(graph.pairs.n_open, rel=0.05)
    best = whole.pairs[np.argsort(-whole.scores)[:200]]
    assert graph.pairs.is_among(best, staged.pairs[staged.weights == 1]).mean() >= 0.99
    assert graph.pairs.is_among(partners, model.best_partners(nodes, 10)[0]).mean() >= 0.97
    some = model.best_partners(nodes[:3], 10)[0]
    assert np.array_equal(some, model.best_partners(nodes, 10)[0][:30])
