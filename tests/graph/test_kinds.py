from dataclasses import replace

import numpy as np
import pytest

from pulink import Graph, LinkPredictor
from pulink.graph.data import Attribute, Events
from pulink.graph.kinds import kinds_of_data, without
from pulink.predictor.report.summary import summarise


def test_without_direction_a_links_two_ways_merge():
    events = Events(np.array([1, 0, 2]), np.arange(3.0), np.array([2.0, 1, 4]))
    edges, weights = np.array([[0, 1], [1, 0], [2, 1]]), np.array([1.0, 2, 4])
    graph = Graph(np.arange(3), edges, directed=True, weights=weights, events=events)
    for kind in ("time", "weights", "direction"):
        assert set(kinds_of_data(graph)) - set(kinds_of_data(without(graph, kind))) == {kind}
    merged = without(graph, "direction")
    assert merged.edges.tolist() == [[0, 1], [1, 2]] and merged.weights.tolist() == [3, 4]
    assert merged.events.edge.tolist() == [0, 0, 1]


@pytest.fixture(scope="module")
def model():
    """A sparse network that mostly links nodes of like position. Node 0 is new."""
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 420)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    edges = np.argwhere(np.triu((places @ places.T > 0.99) & (rng.random((420, 420)) < 0.2), 1))
    graph = Graph(np.arange(420).astype(str).astype(object), edges[edges[:, 0] > 0])
    return LinkPredictor().fit(replace(graph, attributes=(Attribute("place", "vector", places),)))


def test_the_summary_tells_what_attributes_add_and_checks_new_nodes_apart(model):
    summary = summarise(model, model.validate())
    test = summary["validation"]
    assert {"attribute_similarity", "similar_nodes_vote"} < test["baselines"].keys()
    added, new = test["added"]["attributes"], test["new_nodes"]
    assert added["without"] + added["gain"] == pytest.approx(
        test["pulink"]["average_precision"], 1e-4
    )
    assert added["gain"] > 0
    assert new["pulink"]["hits_at_10"] > 4 * new["chance"]["hits_at_10"]
    assert "popularity alone" not in " ".join(summary["verdict"])


def test_a_new_node_is_ranked_by_those_like_it(model):
    links, places = model.rank_for("0", 5), model.graph_.attributes[0].values
    assert set(links["note"]) == {"new node"}
    assert (places[links["target"].astype(int)] @ places[0]).min() > 0.95
