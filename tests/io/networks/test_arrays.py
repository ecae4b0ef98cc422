"""Stand-ins with the attributes of PyTorch Geometric's and OGB's objects."""

from types import SimpleNamespace

import numpy as np
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph

PAIRS = np.array([[0, 1], [1, 2], [2, 10]])
BOTH_WAYS = np.r_[PAIRS, PAIRS[:, ::-1]].T
FEATURES = np.random.default_rng(0).normal(size=(12, 5)).astype(np.float32)


class DataSet(list):
    def get_edge_split(self): ...


def test_rows_of_pairs(links):
    for rows in (PAIRS, PAIRS.astype(float), PAIRS.tolist(), PAIRS.astype(str)):
        assert links(read_graph(rows)) == {"0-1", "1-2", "10-2"}
    assert read_graph(np.c_[PAIRS, [3, 4, 5]], columns=(1, 2), weight=3).weights.sum() == 12
    for array, message in [(PAIRS.T, r"\.T"), (np.eye(3), "csr_array"), (PAIRS[0], "shape")]:
        with pytest.raises(InputError, match=message):
            read_graph(array)


@pytest.mark.parametrize(
    "source",
    [
        SimpleNamespace(edge_index=BOTH_WAYS, x=FEATURES, num_nodes=12, edge_weight=None),
        graph := {"edge_index": BOTH_WAYS, "edge_feat": None, "node_feat": FEATURES},
        (graph, np.zeros(12)),
        DataSet([graph]),
    ],
)
def test_objects_keep_their_numbering_and_features(source):
    graph = read_graph(source)
    assert (graph.n_nodes, graph.edges.tolist(), graph.weights) == (12, PAIRS.tolist(), None)
    assert np.array_equal(graph.attributes[0].values, FEATURES)
    assert not read_graph(source, features="none").attributes


def test_weights_and_times():
    column = np.array([[2], [3], [4]])
    source = {"edge_index": PAIRS.T, "edge_weight": column, "edge_year": 2000 + column}
    graph = read_graph(source, time="edge_year")
    assert (graph.weights.tolist(), graph.first_times.tolist()) == ([2, 3, 4], [2002, 2003, 2004])
    with pytest.raises(InputError, match="2 graphs"):
        read_graph(DataSet([source, source]))


def test_several_types_of_node_and_link():
    indexes = {("user", "rates", "film"): PAIRS.T, ("film", "rev_rates", "user"): PAIRS.T[::-1]}
    source = SimpleNamespace(edge_index_dict=indexes, x_dict={"film": FEATURES})
    graph = read_graph(source)
    assert (graph.n_left, (graph.edges - [0, 3]).tolist()) == (3, PAIRS.tolist())
    assert np.array_equal(graph.attributes[0].values[3:], FEATURES)
    indexes["user", "follows", "user"] = PAIRS[:2].T
    with pytest.raises(InputError, match=r"--target .*rates \(3 rows\), follows"):
        read_graph(source)
    for target, other in [("rates", "follows"), ("follows", "rates")]:
        graph = read_graph(source, target=target)
        assert [relation.name for relation in graph.related.relations] == [other]
