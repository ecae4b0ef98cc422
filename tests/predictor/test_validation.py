import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from pulink import LinkPredictor
from pulink.predictor import candidates
from pulink.predictor.metrics import edge_precisions, edge_wins, precision_at
from pulink.predictor.summary import summarise


@pytest.mark.parametrize("seed", range(5))
def test_metrics_match_scikit_learn_under_ties(seed):
    rng = np.random.default_rng(seed)
    linked = rng.random(200) < 0.2
    scores = rng.integers(0, 10, 200) + 2 * linked
    precision = edge_precisions(scores[linked], np.sort(scores)).mean()
    assert precision == pytest.approx(average_precision_score(linked, scores))
    wins = edge_wins(scores[linked], scores[~linked]).mean()
    assert wins == pytest.approx(roc_auc_score(linked, scores))


def test_precision_at_a_depth_shares_out_ties():
    ranked, hits = np.array([0, 1, 1, 1, 1, 2]), np.array([2, 1])
    assert precision_at(3, hits, ranked) == pytest.approx((1 + 2 / 4) / 3)
    assert np.isnan(precision_at(7, hits, ranked))


def test_a_random_graph_shows_no_leak():
    model = LinkPredictor().fit(nx.gnm_random_graph(150, 3000, seed=0))
    summary = summarise(model, model.validate())
    assert summary["validation"]["pulink"]["roc_auc"] == pytest.approx(0.5, abs=0.05)
    assert "not clearly better than chance" in summary["verdict"][0]


def test_the_verdict_admits_when_degree_is_enough():
    weights = 150 * np.arange(1, 301) ** -0.4
    model = LinkPredictor().fit(nx.expected_degree_graph(weights, seed=0, selfloops=False))
    assert summarise(model, model.validate())["verdict"][0].startswith("Degree alone")


def test_edges_outside_the_candidates_count_as_missed(monkeypatch):
    monkeypatch.setattr(candidates, "ALL_PAIRS", 0)
    monkeypatch.setattr(candidates, "BUDGET", 0)
    validation = LinkPredictor().fit(nx.powerlaw_cluster_graph(800, 4, 0.6, seed=0)).validate()
    assert not validation.all_pairs
    assert 0.3 < validation.candidate_recall < 0.9
    assert (validation.precisions["pulink"] > 0).mean() == validation.candidate_recall
