from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink import InputError, LinkPredictor, read_graph
from pulink.evaluation.holdouts import hide_future, hide_share
from pulink.graph.data import Events
from pulink.predictor.report.summary import summarise
from pulink.predictor.validation.probability import check_share

CASES = Path(__file__).parent / "cases"


def fit_with_hidden(network, share, **settings):
    """The model, the number of hidden edges, and its ranking with a column `linked`."""
    graph = read_graph(network)
    observed, hidden = hide_share(graph, share, np.random.default_rng(0))
    model = LinkPredictor(**settings).fit(observed)
    links = model.rank_links(None)
    u, v = (pd.Index(graph.ids).get_indexer(links[end]) for end in ("source", "target"))
    return model, len(hidden), links.assign(linked=graph.adjacency[u, v] > 0)


@pytest.fixture(scope="module")
def sparse():
    return fit_with_hidden(nx.powerlaw_cluster_graph(400, 5, 0.6, seed=0), 0.3, missing_share=0.3)


@pytest.mark.parametrize("name", ["coreperiph.csv", "geo_soft.csv"])
def test_there_is_no_count_and_no_probability_unless_asked_for(name):
    model = LinkPredictor().fit(CASES / name)
    summary = summarise(model, model.validate())
    assert model.rank_links()["probability"].isna().all()
    assert summary["estimated_missing"] is summary["probabilities_assume"] is None
    assert summary["validation"]["calibration"] is None
    assert "--missing-share" in summary["verdict"][-1]


def test_a_nested_network_gives_the_count_and_calibrated_chances():
    weights = np.random.default_rng(0).exponential(size=300)
    nested = nx.from_numpy_array(np.add.outer(weights, weights) > 2.2)
    model, hidden, links = fit_with_hidden(nested, 0.3, missing_share="estimate")
    low, high = model.missing_.interval
    assert 0.8 * hidden < low <= hidden <= high < 1.2 * hidden
    assert model.missing_.estimate == pytest.approx(hidden, rel=0.07)
    gaps = (links["probability"] - links["linked"]).groupby(links["probability"] // 0.1).sum()
    assert gaps.abs().sum() / len(links) < 0.02
    assert gaps.clip(lower=0).sum() / len(links) < 0.003  # the part that is overconfident


@pytest.mark.parametrize(
    "network",
    [nx.gnp_random_graph(60, 0.7, seed=0), nx.planted_partition_graph(4, 35, 0.7, 0.01, seed=0)],
    ids=["dense and random", "loose communities"],
)
def test_it_declines_where_no_region_is_all_links(network):
    model, _, links = fit_with_hidden(network, 0.1, missing_share="estimate")
    assert model.missing_.estimate is None and model.missing_.reason
    assert links["probability"].isna().all()


def test_a_given_share_sets_the_total_probability(sparse):
    model, hidden, links = sparse
    assert model.missing_.estimate is None
    assert links["probability"].sum() == pytest.approx(hidden, rel=0.2)
    top = links[:300]
    assert top["probability"].mean() == pytest.approx(top["linked"].mean(), abs=0.08)
    bins = model.validate().calibration
    assert bins["predicted"].sum() == pytest.approx(bins["found"].sum(), rel=0.2)


def test_links_of_unseen_leaves_take_their_part_of_the_share():
    network = nx.powerlaw_cluster_graph(150, 5, 0.7, seed=0)
    network.add_edges_from((leaf % 150, leaf) for leaf in range(150, 900))
    _, hidden, links = fit_with_hidden(network, 0.3, missing_share=0.3)
    assert links["probability"].sum() == pytest.approx(links["linked"].sum(), rel=0.2)
    assert links["linked"].sum() < 0.6 * hidden
    top = links[:300]
    assert top["probability"].mean() == pytest.approx(top["linked"].mean(), abs=0.08)


def test_test_results_give_probabilities_and_are_not_listed_again(sparse):
    untested, _, links = sparse
    tested, rest = links[:1000:5], links[:1000].drop(index=range(0, 1000, 5))
    results = tested[["source", "target", "linked"]].rename(columns={"linked": "result"})
    model = LinkPredictor().fit(untested.graph_, tested=results)
    listed = model.rank_links(800)
    assert listed["score"].tolist() == rest["score"].tolist()
    assert listed["probability"].mean() == pytest.approx(rest["linked"].mean(), abs=0.06)
    pairs = tested[["source", "target"]]
    assert set(model.score_links(pairs)["status"]) == {"tested"}
    for table in (model.rank_links(None, per_node=3), model.rank_for(pairs["source"], 3)):
        assert table.merge(pairs).empty and set(table.groupby("source").size()) == {3}
    summary = summarise(model, model.validate())
    assert sum(one["pairs"] for one in summary["tested"]["calibration"]) == 200
    for few in (results[:19], results[~results["result"]]):
        with pytest.raises(InputError, match="results"):
            LinkPredictor().fit(untested.graph_, tested=few)


def with_times(graph, times):
    order = np.argsort(times, kind="stable")
    return replace(graph, events=Events(order, times[order], np.ones(len(times))))


def test_with_times_a_probability_is_that_of_the_next_period():
    graph = read_graph(nx.planted_partition_graph(8, 30, 0.5, 0.005, seed=0))
    times = np.random.default_rng(0).integers(0, 100, len(graph.edges)).astype(float)
    past, future = hide_future(with_times(graph, times))
    model = LinkPredictor().fit(past)
    summary = summarise(model, model.validate(), model.check_later(past.ids[future].tolist()))
    test, later = summary["validation"], summary["later"]
    assert test["test"] == "last_period" and 8 <= test["period"]["length"] <= 10
    assert "recent_degree_product" in test["baselines"] and summary["ignored_data"] == ["time"]
    assert not test["added"] and "with times" not in model.missing_.reason
    assert f"next {test['period']['length']:.0f} units" in summary["verdict"][-1]
    claimed = model.rank_links(1000)["probability"].mean()
    assert later["claimed"]["precision_at_1000"] == pytest.approx(claimed, rel=1e-4)
    assert claimed == pytest.approx(later["pulink"]["precision_at_1000"], rel=0.35)


def test_too_few_distinct_times_are_refused(model):
    graph = with_times(model.graph_, np.arange(len(model.graph_.edges)) % 2.0)
    with pytest.raises(InputError, match="too few distinct times"):
        LinkPredictor().fit(graph)


def test_a_share_needs_room_for_its_links():
    graph = read_graph(nx.gnm_random_graph(50, 968, seed=0))
    with pytest.raises(InputError, match=r"968 links are missing, but only 257 .* most 0\.2097"):
        check_share(graph, 0.5)
    check_share(graph, 0.2097)
