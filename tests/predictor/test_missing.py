import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink import LinkPredictor, read_graph


def fit_with_hidden(network, share, **settings):
    """The model, the number of hidden edges, and its ranking with a column `linked`."""
    graph = read_graph(network)
    count = round(share * len(graph.edges))
    model = LinkPredictor(**settings)
    model.fit(graph.with_edges(np.random.default_rng(0).permutation(graph.edges)[count:]))
    links = model.rank_links(None)
    u, v = (pd.Index(graph.ids).get_indexer(links[end]) for end in ("source", "target"))
    return model, count, links.assign(linked=graph.adjacency[u, v])


def test_nested_network_gives_the_count_and_calibrated_chances():
    weights = np.random.default_rng(0).exponential(size=300)
    nested = nx.from_numpy_array(np.add.outer(weights, weights) > 2.2)
    model, hidden, links = fit_with_hidden(nested, 0.3)
    low, high = model.missing_.interval
    assert 0.8 * hidden < low <= hidden <= high < 1.2 * hidden
    assert model.missing_.estimate == pytest.approx(hidden, rel=0.07)
    gaps = (links["probability"] - links["linked"]).groupby(links["probability"] // 0.1).sum()
    assert gaps.abs().sum() / len(links) < 0.02
    assert gaps.clip(lower=0).sum() / len(links) < 0.003  # the part that is overconfident


@pytest.mark.parametrize(
    "network",
    [
        nx.gnp_random_graph(100, 0.7, seed=0),
        nx.planted_partition_graph(4, 50, 0.7, 0.01, seed=0),
        nx.powerlaw_cluster_graph(400, 4, 0.6, seed=0),
    ],
    ids=["dense and random", "loose communities", "sparse"],
)
def test_it_declines_where_no_region_is_all_links(network):
    model, hidden, links = fit_with_hidden(network, 0.1)
    assert model.missing_.estimate is None and model.missing_.reason
    assert model.missing_.at_most >= hidden
    assert links["probability"][:200].mean() <= links["linked"][:200].mean()


def test_a_given_share_sets_the_total_probability():
    network = nx.powerlaw_cluster_graph(400, 4, 0.6, seed=0)
    _, hidden, links = fit_with_hidden(network, 0.2, missing_share=0.2)
    assert links["probability"].sum() == pytest.approx(hidden, rel=0.2)
    assert links["probability"][:300].mean() == pytest.approx(
        links["linked"][:300].mean(), abs=0.08
    )


def test_too_high_a_share_keeps_the_ranking_and_the_range(model, novel):
    links = LinkPredictor(missing_share=0.9).fit(novel).rank_links(None)
    assert links["score"].equals(model.rank_links(None)["score"])
    assert links["probability"].between(0, 1).all() and links["probability"].is_monotonic_decreasing
