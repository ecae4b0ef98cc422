from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pulink import InputError, LinkPredictor, read_graph
from pulink.evaluation.holdouts import hide_nodes
from pulink.graph.data import Attribute


@pytest.mark.parametrize("cap", [1, 3])
def test_a_cap_passes_over_the_rows_of_full_nodes(model, cap):
    expected, counts = [], Counter()
    for pair in model.rank_links(None)[["source", "target"]].to_numpy().tolist():
        if max(counts[node] for node in pair) < cap:
            expected.append(pair)
            counts.update(pair)
    for top in (20, 1000):
        links = model.rank_links(top, cap=cap)
        assert links[["source", "target"]].to_numpy().tolist() == expected[:top]
        assert links["rank"].tolist() == list(range(1, len(links) + 1))


def test_every_node_gets_its_rows_by_default(model):
    assert len(model.rank_links(per_node=20)) == 20 * model.graph_.n_nodes > 1000
    assert len(model.rank_links()) == 1000


def test_a_list_by_a_simple_score_is_that_of_networkx(model):
    scores = nx.resource_allocation_index(nx.les_miserables_graph())
    expected = {frozenset(pair): score for *pair, score in scores}
    links = model.rank_links(30, rank_by="resource_allocation")
    assert links.score.tolist() == pytest.approx(sorted(expected.values())[:-31:-1])
    links = model.rank_for("Cosette", rank_by="resource_allocation")
    pairs = map(frozenset, zip(links.source, links.target, strict=True))
    assert links.score.tolist() == pytest.approx([expected[pair] for pair in pairs])
    with pytest.raises(InputError, match="It has degree_product"):
        model.rank_links(rank_by="luck")


def test_incoming_lists_who_may_link_to_a_node(model):
    network = nx.gnm_random_graph(30, 150, seed=0, directed=True)
    directed = LinkPredictor().fit(network, directed=True)
    links = directed.rank_for([3, 4], incoming=True)
    for node, rows in links.groupby("target"):
        node = int(node)
        assert set(map(int, rows.source)) == set(network) - {node, *network.predecessors(node)}
        assert rows["rank"].tolist() == list(range(1, len(rows) + 1))
    assert links.score.equals(directed.score_links(links[["source", "target"]]).score)
    with pytest.raises(InputError, match="needs --directed"):
        model.rank_for("Cosette", incoming=True)


def test_partners_without_a_link_take_their_place_by_score():
    network = nx.random_geometric_graph(120, 0.17, seed=0)
    places = np.array([network.nodes[node]["pos"] for node in range(120)])
    graph = replace(read_graph(network), attributes=(Attribute("place", "numbers", places),))
    model = LinkPredictor().fit(hide_nodes(graph, np.arange(0, 120, 10)).observed)
    asked, each = model.rank_for(graph.ids[1:10], 5), model.rank_links(per_node=5)
    for links in (asked, each):
        assert links.groupby("source").score.is_monotonic_decreasing.all()
        assert (links.target_degree == 0).any()
    pairs = asked[["source", "target"]].to_numpy(int)
    assert np.array_equal(model.score_pairs(pairs), asked.score)


def test_data_computed_from_the_links_changes_no_score_and_is_still_saved(tmp_path):
    graph = read_graph(nx.gnm_random_graph(80, 240, seed=0))
    column = Attribute("degree", "numbers", graph.degrees[:, None].astype(float))
    model = LinkPredictor().fit(replace(graph, attributes=(column,)))
    assert model.rank_links().equals(LinkPredictor().fit(graph).rank_links())
    model.save(tmp_path / "model")
    assert [one.name for one in LinkPredictor.load(tmp_path / "model").derived_] == ["degree"]
