import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.predictor.report.pictures import LANES, pictures


@pytest.mark.parametrize("weight", [None, "weight"])
def test_a_picture_shows_the_strongest_paths_of_each_length(weight):
    network = nx.les_miserables_graph()
    graph = read_graph(network if weight else nx.Graph(list(network.edges)))
    pairs = graph.pairs.sample(40, np.random.default_rng(0))

    def strength(path):
        links = [network.edges[step].get(weight, 1) for step in nx.utils.pairwise(path)]
        return np.prod(links) / np.prod([network.degree[node] for node in path[1:-1]])

    for source, target, lanes, _ in pictures(graph, pairs, np.zeros(len(pairs), int)):
        paths = list(nx.all_simple_paths(network, source, target, 3))
        shown = [[source, *lane[1::2], target] for lane in lanes]
        assert len(shown) == min(len(paths), LANES)
        for length in (3, 4):
            ours = [strength(path) for path in shown if len(path) == length]
            best = sorted((strength(path) for path in paths if len(path) == length), reverse=True)
            assert ours == pytest.approx(best[: len(ours)])
