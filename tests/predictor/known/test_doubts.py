import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.predictor.known.checks import validate_doubts
from pulink.predictor.known.doubts import least_supported, without_itself
from pulink.predictor.ranking.ranker import train
from pulink.threads import Threads


def ranker_of(network):
    return train(read_graph(network), 0, Threads())


def test_each_link_is_scored_once_without_itself_and_with_its_nodes_linked():
    ranker = ranker_of(nx.gnm_random_graph(150, 200, seed=0))

    def seen(rest, pairs):
        return {
            "itself": rest.graph.pairs.is_link(pairs),
            "links": rest.graph.degrees[pairs].min(1),
        }

    graph, (links, found) = ranker.graph, without_itself(ranker, seen)
    assert sorted(links.tolist()) == graph.edges[graph.degrees[graph.edges].min(1) > 1].tolist()
    assert not found["itself"].any() and found["links"].all()


def test_links_across_a_map_are_the_least_supported():
    network = nx.random_geometric_graph(150, 0.17, seed=0)
    west_to_east = sorted(network, key=lambda node: network.nodes[node]["pos"])
    false = np.sort([west_to_east[5:20:3], west_to_east[-20:-5:3]], axis=0).T.tolist()
    network.add_edges_from(false)
    links, support = least_supported(ranker_of(network))
    assert (np.diff(support) >= 0).all()
    assert all(link in links[:15].tolist() for link in false)


@pytest.mark.parametrize("planting", ["random", "degree"])
def test_planted_links_are_found_only_where_there_is_structure(planting):
    structured = validate_doubts(ranker_of(nx.random_geometric_graph(160, 0.2, seed=0)), planting)
    assert structured.metrics.at["average_precision", "pulink"] > 0.7
    noise = validate_doubts(ranker_of(nx.gnm_random_graph(200, 1300, seed=0)), planting)
    assert noise.outcome in ("chance", "unreliable")
