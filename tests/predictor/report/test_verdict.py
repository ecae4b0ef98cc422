"""The verdict is about the rows that are listed, and agrees with itself."""

import re
from copy import deepcopy
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pulink import Graph, InputError, LinkPredictor
from pulink.graph.data import Attribute
from pulink.predictor.report.page import render_report
from pulink.predictor.report.summary import summarise
from pulink.predictor.report.verdict import paragraphs
from pulink.predictor.request import Request

RUN = {"version": "0", "seed": 0, "command": "pulink predict ring.csv -o results", "inputs": []}


@pytest.fixture(scope="module")
def ring():
    """Nodes link to those of like position. Node 0 is new, and of node 1 nothing is known."""
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 400)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    edges = np.argwhere(np.triu((places @ places.T > 0.99) & (rng.random((400, 400)) < 0.4), 1))
    places[1] = np.nan
    graph = Graph(np.arange(400).astype(str).astype(object), edges[edges[:, 0] > 1])
    graph = replace(graph, attributes=(Attribute("place", "vector", places),))
    model = LinkPredictor(missing_share=0.2).fit(graph)
    return model, model.validate(by_node=True)


def about(ring, **asked):
    """The summary, and the methods paragraph."""
    model, validation = ring
    request = Request(**asked)
    links = request.links(model)
    if not request.for_:
        validation = replace(validation, by_node=None)
    summary = summarise(model, validation, links=links, request=request)
    page = render_report("ring", model.graph_, links, summary | {"run": RUN})
    return summary, " ".join(re.search(r'class="methods">(.*?)</p>', page, re.DOTALL)[1].split())


def test_a_new_nodes_list_opens_with_the_test_of_new_nodes(ring):
    summary, methods = about(ring, for_=["0"], top=10)
    new, verdict = summary["validation"]["new_nodes"], " ".join(summary["verdict"])
    assert summary["outcome"] == new["outcome"] and "top 100" not in verdict
    assert f"{new['pulink']['hits_at_10']:.0%} of a new node's" in summary["verdict"][0]
    assert "draws on your attributes" in verdict
    assert f"{new['pulink']['mrr']:.3f}" in methods and "average precision" not in methods
    assert summary["probabilities_assume"] is None and "probabilities" not in verdict + methods


def test_a_linked_nodes_list_opens_with_the_test_by_node(ring):
    summary, methods = about(ring, for_=["2"], top=10)
    nodes = summary["validation"]["by_node"]
    assert f"{nodes['pulink']['hits_at_10']:.0%} of a node's" in summary["verdict"][0]
    assert f"{nodes['pulink']['mrr']:.3f}" in methods and "probabilities assume" in methods


def test_a_list_for_a_node_of_which_nothing_is_known_claims_nothing(ring):
    summary, methods = about(ring, for_=["1"], top=10)
    assert summary["outcome"] == "unchecked" and "not validated" in methods
    assert "popularity alone" in summary["verdict"][0] and "beat" not in str(summary["verdict"])


def test_chosen_pairs_are_judged_by_group_the_largest_first(ring):
    pairs = [("0", "5"), ("6", "0"), ("7", "8"), ("7", "nobody")]
    summary, _ = about(ring, pairs=pairs)
    first, second = summary["verdict"][:2]
    assert "2 of 4" in first and "a new node's" in first
    assert "1 of 4" in second and "above a random unlinked pair" in second
    assert summary["verdict"][-1].endswith("Pairs with a new node have none.")


def test_pairs_without_a_score_get_no_praise_and_an_empty_list_is_an_error(ring):
    assert about(ring, pairs=[("7", "nobody")])[0]["verdict"][0].startswith("None of your pairs")
    with pytest.raises(InputError, match="nothing to list"):
        summarise(*ring, links=ring[0].rank_links(1)[:0])


def test_a_list_by_a_simple_score_gets_that_scores_result(ring):
    summary, methods = about(ring, rank_by="degree_product", cap=20)
    figures = summary["validation"]["degree_product"]
    assert summary["verdict"][0].startswith("The rows go by degree product")
    assert (
        f"its top 100 pairs held {100 * figures['precision_at_100']:.2g} " in summary["verdict"][0]
    )
    assert summary["outcome"] in ("behind", "unreliable") and "--cap" in summary["verdict"][1]
    assert f"ROC AUC {figures['roc_auc']:.3f}, against" in methods and "trees" not in methods


@pytest.mark.parametrize(
    ("outcome", "ours", "theirs", "words"),
    [
        ("ahead", 0.67, 0.57, ". The model beat chance and every simple score"),
        ("ahead", 0.57, 0.67, "67 for the best simple score, Jaccard, .* has no lead by that"),
        ("behind", 0.67, 0.57, "though, the model did worse .* --rank-by \\w+ lists by it"),
        ("chance", 0.2, 0.2, "though, no score beat chance"),
        ("level", 0, 0, "though, the model beat chance"),
    ],
)
def test_the_outcome_never_follows_figures_that_say_otherwise(ring, outcome, ours, theirs, words):
    facts = deepcopy(about(ring)[0])
    test = facts["validation"]
    for name, metrics in test["baselines"].items():
        metrics["precision_at_100"] = theirs if name == "jaccard" else 0
    test["pulink"]["precision_at_100"], test["outcome"] = ours, outcome
    assert re.search(words, paragraphs(facts)[0])


def test_a_test_that_no_unlinked_pair_resembles_is_called_too_easy():
    blocks = nx.disjoint_union_all(nx.complete_bipartite_graph(8, 8) for _ in range(25))
    # Leaves set the nodes of a biclique apart, or the test would hide it whole.
    leaves = [(u, f"{u}.{leaf}") for u in blocks for leaf in range(3)]
    model = LinkPredictor().fit(nx.relabel_nodes(nx.Graph([*blocks.edges, *leaves]), str))
    assert "too easy" in summarise(model, model.validate(brief=True))["verdict"][0]
