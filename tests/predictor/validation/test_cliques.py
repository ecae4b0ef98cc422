from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink import LinkPredictor, read_graph
from pulink.evaluation.holdouts import hide_share
from pulink.predictor.report.summary import summarise
from pulink.predictor.validation.cliques import clique_numbers, is_union_of_cliques


def coauthors(authors, papers, sizes, skew=0.0):
    rng, activity = np.random.default_rng(0), np.arange(1, authors + 1) ** -skew
    teams = [
        rng.choice(authors, size, False, activity / activity.sum()).tolist()
        for size in rng.choice(sizes, papers)
    ]
    return nx.Graph(pair for team in teams for pair in combinations(team, 2))


@pytest.mark.parametrize(
    ("network", "expected"),
    [
        (coauthors(500, 600, [3]), True),
        (coauthors(1000, 600, range(2, 8), skew=0.7), True),
        (coauthors(500, 60, range(8, 20)).to_directed(), True),
        (nx.random_geometric_graph(400, 0.09, seed=0), False),
        (nx.watts_strogatz_graph(300, 8, 0.05, seed=0), False),
        (nx.planted_partition_graph(20, 12, 0.9, 0.005, seed=0), False),
        (nx.powerlaw_cluster_graph(400, 2, 0.9, seed=0), False),
        (nx.random_labeled_tree(100, seed=0), False),
    ],
)
def test_unions_of_cliques_are_told_from_other_clustered_networks(network, expected):
    assert is_union_of_cliques(read_graph(network, directed=network.is_directed())) == expected


def test_cliques_that_lack_links_are_no_union_of_cliques():
    graph = read_graph(coauthors(500, 100, range(6, 12)))
    assert not is_union_of_cliques(hide_share(graph, 0.1, np.random.default_rng(0)).observed)


def test_each_clique_begins_with_one_link_whatever_its_size():
    network = nx.disjoint_union_all(nx.complete_graph(size) for size in (2, 3, 9))
    graph = read_graph(network)
    hidden = [np.sum(clique_numbers(graph, [row]) >= 0) for row in range(len(graph.edges))]
    assert sorted(filter(None, hidden)) == [1, 3, 36]


def test_a_link_of_two_cliques_stays():
    graph = read_graph(nx.compose(nx.complete_graph(4), nx.complete_graph(range(2, 7))))
    assert graph.edges[clique_numbers(graph, [0]) >= 0].tolist() == graph.edges[:5].tolist()


def test_random_teams_cannot_be_foreseen_and_the_probabilities_agree():
    links = pd.DataFrame(coauthors(250, 170, range(3, 7)).edges)
    model = LinkPredictor(missing_share=0.1).fit(links)
    summary = summarise(model, model.validate())
    assert "union of cliques" in summary["verdict"][0] and summary["outcome"] == "chance"
    assert "a whole clique at a time" in summary["verdict"][-1]
    assert model.rank_links(100)["probability"].max() < 0.05
