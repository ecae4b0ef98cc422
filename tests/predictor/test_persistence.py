from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink import LinkPredictor
from pulink.digest import PACKAGE
from pulink.errors import RefitWarning
from pulink.graph.graph import Graph
from pulink.graph.related import Related, Relation
from pulink.graph.store import graph_to_arrays
from pulink.logic import used_code
from pulink.predictor.persistence import SCORING, Stored, load_model, save_model


def test_what_the_user_gave_comes_back_whole(tmp_path):
    graph = Graph(np.array(list("abc"), object), np.array([[0, 1], [1, 2]]), weights=np.ones(2))
    tested = np.array([[0, 2]]), np.array([True])
    save_model(model := Stored(graph, {"random_state": 3}, tested, ("a",), None), tmp_path / "m")
    loaded = load_model(tmp_path / "m")
    np.testing.assert_equal(graph_to_arrays(loaded.graph), graph_to_arrays(graph))
    np.testing.assert_equal(loaded[1:], model[1:])


def test_data_that_was_set_aside_stays_aside_and_stays_in_the_file(tmp_path):
    network = nx.Graph(nx.les_miserables_graph().edges)
    degrees = pd.DataFrame(network.degree, columns=["id", "partners"])
    (model := LinkPredictor().fit(network, nodes=degrees)).save(tmp_path / "model")
    loaded = LinkPredictor.load(tmp_path / "model")
    assert loaded.derived_ == model.derived_ != [] and not loaded.graph_.attributes
    assert loaded.rank_links().equals(model.rank_links())
    assert len(load_model(tmp_path / "model").graph.attributes) == 1


def test_related_networks_come_back_with_the_paths_that_were_chosen(tmp_path):
    """Members link within their clubs, which only a related network names."""
    links = list(nx.planted_partition_graph(20, 6, 0.5, 0.002, seed=0).edges)
    clubs = Relation("clubs", 140, np.column_stack([np.arange(120), 120 + np.arange(120) // 6]))
    ids = np.arange(140).astype(str).astype(object)
    related = Related((clubs,), ids[120:], ids[120:], "knows")
    model = LinkPredictor().fit(
        Graph(ids[:120], np.unique(np.sort(links), axis=0), related=related)
    )
    model.save(tmp_path / "model")
    loaded = LinkPredictor.load(tmp_path / "model")
    assert len(loaded.graph_.related.metapaths) and loaded.rank_links().equals(model.rank_links())


def test_scoring_code_counts_for_a_refit_and_validation_and_reports_do_not():
    def modules(*patterns):
        return {file for p in patterns for file in PACKAGE.glob(p) if file.stem != "__init__"}

    used = {file for file, _ in used_code(*SCORING)}
    assert used >= modules("predictor/features/*.py", "predictor/ranking/scorer.py")
    checks = ("predictor/validation/validate.py", "evaluation/verdict.py")
    assert used.isdisjoint(
        modules("predictor/report/*.py", "reporting/**/*.py", "io/**/*.py", *checks)
    )


def test_a_file_of_format_1_is_read_and_fitted_again():
    """Of generated data: four teams that mostly write among themselves, and two newcomers."""
    with pytest.warns(RefitWarning, match="fitted again"):
        model = LinkPredictor.load(Path(__file__).with_name("format-1.pulink"))
    graph, (pairs, positive) = model.graph_, model.tested_
    assert (graph.n_nodes, len(graph.edges), len(graph.non_links)) == (50, 289, 5)
    assert graph.directed and graph.end_names == ("sender", "receiver")
    assert graph.events.dated and len(graph.events.time) == 329 and graph.weights.sum() == 648
    assert [a.kind for a in graph.attributes] == ["words", "category", "numbers", "vector"]
    assert graph.similarities[0].values.nnz == 92 and graph.labels[0] == "cedar oak №0"
    assert model.random_state == 7 and (len(pairs), positive.sum()) == (40, 15)
    teammate, stranger = model.score_links([("n48", "n00"), ("n48", "n01")])["score"]
    assert teammate > stranger
