"""Only the published protocol lets the test pairs' labels reach a model."""

from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import yaml

from pulink import Graph, read_graph
from pulink.config.links import Links
from pulink.evaluation.metrics import all_metrics
from pulink.evaluation.splits import TEST, make_splits
from pulink.papers.links.controls import classical_folds
from pulink.papers.links.embedding import embed
from pulink.papers.links.networks import links_only
from pulink.papers.links.scoring import score_folds
from pulink.papers.links.sweep import sweep_trees

CONFIG = yaml.safe_load((Path(__file__).parents[3] / "config" / "config.yaml").read_text())
LINKS = Links(**CONFIG["links"]).model_dump()
GRAPH = links_only(read_graph(nx.karate_club_graph()))
SPLITS = make_splits(GRAPH, pollution=0.25, max_folds=1)
# The same network with every test pair's label flipped.
FLIPPED = replace(SPLITS, linked=SPLITS.linked ^ (SPLITS.roles[0] == TEST))
WORLDS = [(GRAPH, SPLITS), (GRAPH.with_edges(FLIPPED.pairs[FLIPPED.linked]), FLIPPED)]


@pytest.mark.parametrize("name", LINKS["embeddings"])
def test_test_labels_change_an_embedding_only_under_published(name):
    entry = LINKS["embeddings"][name]
    assert np.array_equal(*(embed(entry, graph, splits, 8, 0) for graph, splits in WORLDS))
    assert not np.array_equal(*(embed(entry, graph, None, 8, 0) for graph, _ in WORLDS))


@pytest.mark.parametrize("classifier", LINKS["classifiers"])
@pytest.mark.parametrize("method", [*LINKS["methods"].values(), LINKS["control"]])
def test_test_labels_change_no_leak_free_score(method, classifier):
    def scores(graph, splits):
        vectors = embed(LINKS["embeddings"]["gf"], graph, splits, 8, 0)
        return score_folds(method, LINKS["classifiers"][classifier], vectors, splits, 0)

    assert np.array_equal(*(scores(*world) for world in WORLDS))


@pytest.mark.parametrize(("protocol", "same"), [("leak_free", True), ("published", False)])
def test_classical_scores_see_what_the_protocol_allows(protocol, same):
    one, other = (classical_folds(*world, protocol) for world in WORLDS)
    assert {np.array_equal(one[name], other[name]) for name in one} == {same}


def test_the_paper_sees_only_the_links():
    edges = np.array([[0, 1], [1, 0], [2, 1]])
    rich = Graph(
        np.arange(3), edges, directed=True, non_links=np.array([[0, 2]]), weights=np.ones(3)
    )
    bare = links_only(rich)
    assert bare.edges.tolist() == [[0, 1], [1, 2]]
    assert (bare.weights, bare.directed, bare.pairs.n_open) == (None, False, 1)


def test_the_tree_sweep_passes_through_the_tables_cell():
    vectors = embed(LINKS["embeddings"]["gf"], GRAPH, SPLITS, 8, 0)
    cell = LINKS["methods"]["standard"], LINKS["classifiers"]["rf"], vectors, SPLITS, 0
    expected = all_metrics(SPLITS.test_labels()[0], score_folds(*cell))
    assert next(sweep_trees(*cell, counts=[100, 120])) == {"trees": 100, "fold": 0, **expected}


def test_any_scikit_learn_classifier_is_one_entry():
    vectors = embed(LINKS["embeddings"]["gf"], GRAPH, None, 8, 0)
    theirs = {"use": "sklearn.naive_bayes.GaussianNB", "settings": {}}
    scores = [
        score_folds(LINKS["methods"]["none"], classifier, vectors, SPLITS, 0)
        for classifier in (theirs, LINKS["classifiers"]["nb"])
    ]
    assert np.allclose(*scores, atol=1e-4)
