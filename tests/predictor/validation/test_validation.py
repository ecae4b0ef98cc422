import json
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from pulink import LinkPredictor, read_graph
from pulink.evaluation.holdouts import hide_share
from pulink.predictor.report.summary import summarise
from pulink.reporting.wording import amount

CASES = Path(__file__).parent / "cases"


def summary_of(network, **reading):
    model = LinkPredictor().fit(network, **reading)
    summary = summarise(model, model.validate())
    assert json.loads(json.dumps(summary, allow_nan=False)) == summary
    return summary


def test_no_score_beats_chance_on_a_random_graph():
    summary = summary_of(CASES / "er.csv")
    assert summary["validation"]["pulink"]["roc_auc"] == pytest.approx(0.5, abs=0.06)
    assert summary["outcome"] == "chance" and "Do not rely on any" in summary["verdict"][0]
    assert "Prefer" not in summary["verdict"][0] and "not a forecast" in summary["verdict"][1]


def test_a_links_reverse_does_not_give_it_away():
    summary = summary_of(nx.gnm_random_graph(150, 700, seed=0).to_directed(), directed=True)
    assert summary["outcome"] == "chance" and "with their reverses" in summary["verdict"][0]


@pytest.mark.parametrize("name", ["star_h20.csv", "stars_h20.csv"])
def test_links_that_leave_a_node_bare_check_nothing(name):
    summary = summary_of(CASES / name)
    test = summary["validation"]
    assert (test["held_out_edges"], test["cold_edges"]) == (0, summary["edges"])
    assert set(test["pulink"].values()) == {None}
    assert "cannot be checked" in summary["verdict"][0] and "Do not rely" in summary["verdict"][0]


def test_the_verdict_names_the_real_obstacle_to_a_check():
    nearly_complete = nx.complete_graph(14)
    nearly_complete.remove_edge(0, 1)
    assert "hardly a pair is left" in summary_of(nearly_complete)["verdict"][0]


def test_figures_rest_on_pairs_whose_nodes_keep_a_link():
    test = summary_of(CASES / "spokes_h20.csv", bipartite=True)["validation"]
    assert test["cold_edges"] > 0 and test["pulink"]["average_precision"] < 0.05


def test_the_verdict_admits_when_degree_is_enough():
    weights = 60 * np.arange(1, 201) ** -0.4
    summary = summary_of(nx.expected_degree_graph(weights, seed=0, selfloops=False))
    assert "did not clearly beat degree alone" in summary["verdict"][0]


@pytest.fixture(scope="module")
def earlier():
    """A model of most of a network, and the other links."""
    graph = read_graph(nx.powerlaw_cluster_graph(150, 5, 0.7, seed=0))
    holdout = hide_share(graph, 0.2, np.random.default_rng(0))
    return LinkPredictor().fit(holdout.observed), holdout


def test_later_links_are_measured_as_scikit_learn_would_and_change_no_score(earlier):
    model, holdout = earlier
    graph, before = model.graph_, model.rank_links(None)
    later = model.check_later(graph.ids[holdout.hidden].tolist())
    assert model.rank_links(None).equals(before)
    pairs = graph.pairs.all_open()
    pairs = pairs[holdout.is_warm(pairs)]
    linked, scores = graph.pairs.is_among(pairs, holdout.hidden), model.score_pairs(pairs)
    found = later.metrics["pulink"]
    assert found["average_precision"] == pytest.approx(
        average_precision_score(linked, scores), 0.05
    )
    assert found["roc_auc"] == pytest.approx(roc_auc_score(linked, scores), abs=0.01)
    assert found["precision_at_100"] == pytest.approx(
        linked[np.argsort(-scores)[:100]].mean(), abs=0.01
    )  # ties
    summary = summarise(model, model.validate(), later)
    assert summary["later"].keys() == summary["validation"].keys()
    assert (
        f"held {amount(100 * found['precision_at_100'])} links found later" in summary["verdict"][0]
    )


def test_later_links_are_sought_in_the_list_that_leaves_out_tested_pairs(earlier):
    untested, holdout = earlier
    later = pd.DataFrame(untested.graph_.ids[holdout.hidden], columns=["source", "target"])
    tested = untested.rank_links(40)[later.columns].assign(result=[1, 0] * 20)
    model = LinkPredictor().fit(untested.graph_, tested=tested)
    found, left_out = model.check_later(later), len(tested.merge(later))
    assert found.held_out == len(holdout.warm) - left_out and f"so {left_out} of" in found.notes[-1]
    right = len(model.rank_links(100).merge(later))
    assert found.metrics.at["precision_at_100", "pulink"] == pytest.approx(right / 100)


def test_a_node_of_several_rounds_counts_once(model):
    found = model.validate(by_node=True).by_node
    assert found.nodes < model.graph_.n_nodes < len(found.mrr)


@pytest.mark.parametrize("incoming", [False, True])
def test_the_test_by_node_ranks_as_the_user_would_see(earlier, incoming):
    model, holdout = earlier
    ids, own = model.graph_.ids, "target" if incoming else "source"
    links = pd.DataFrame(ids[holdout.warm], columns=["source", "target"])
    if incoming:
        model = LinkPredictor().fit(replace(model.graph_, directed=True))
    else:
        links = pd.concat([links, links.set_axis(["target", "source"], axis=1)])
    found = model.check_later(ids[holdout.hidden].tolist(), by_node=True, incoming=incoming).by_node
    table = model.rank_for(links[own].unique().tolist(), None, incoming=incoming)
    hit = table.merge(links, "left", indicator=True)["_merge"] == "both"
    places = (table["rank"] - hit.groupby(table[own]).cumsum() + 1)[hit]
    means = (1 / places).groupby(table[own]).mean()
    assert found.nodes == len(means)
    assert found.metrics.at["mrr", "pulink"] == pytest.approx(means.mean(), abs=0.005)
