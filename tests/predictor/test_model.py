from copy import copy
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score

from pulink import InputError, LinkPredictor, read_graph
from pulink.graph.baselines import classical_scores
from pulink.predictor.report.summary import summarise


def test_ranking_lists_unlinked_pairs_with_true_evidence(model, novel):
    links = model.rank_links(50)
    assert links["rank"].tolist() == list(range(1, 51))
    assert links["score"].is_monotonic_decreasing
    assert links["score"].iloc[0] == model.score_pairs(model.graph_.pairs.all_open()).max()
    for link in links.itertuples():
        ends = link.source, link.target
        shared = nx.common_neighbors(novel, *ends)
        assert not novel.has_edge(*ends)
        assert link.shared_neighbours == len(shared)
        assert novel.degree[link.via] == min(novel.degree[node] for node in shared)
        paths = nx.all_simple_paths(novel, *ends, cutoff=3)
        assert link.paths_of_three == sum(len(path) == 4 for path in paths)


def test_each_node_gets_its_own_best_partners(model):
    everything, links = model.rank_links(None), model.rank_links(None, per_node=3)
    assert links.groupby("source").size().tolist() == [3] * 77
    for node, rows in links.groupby("source"):
        own = everything[(everything[["source", "target"]] == node).any(axis=1)]
        assert rows["score"].tolist() == own["score"].head(3).tolist()


def test_parts_make_up_the_whole(model):
    parts = pd.concat([model.rank_links(None, per_node=3, part=(i, 4)) for i in range(4)])
    merged = parts.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    assert merged.drop(columns="rank").equals(
        model.rank_links(None, per_node=3).drop(columns="rank")
    )


def test_one_nodes_partners_are_all_ranked(model, novel):
    links = model.rank_for(["Valjean", "Cosette"], None)
    assert links["source"].unique().tolist() == ["Valjean", "Cosette"]
    for node, rows in links.groupby("source"):
        assert set(rows["target"]) == set(nx.non_neighbors(novel, node))
        assert rows["rank"].tolist() == list(range(1, len(rows) + 1))
        assert rows["score"].is_monotonic_decreasing
    assert model.rank_for("Valjean", 5).equals(links[:5])


def test_known_non_links_are_never_listed(model):
    graph, best = model.graph_, model.rank_links(5)[["source", "target"]]
    numbers = pd.Index(graph.ids).get_indexer(best.to_numpy().ravel()).reshape(-1, 2)
    told = LinkPredictor().fit(replace(graph, non_links=graph.pairs.distinct(numbers)))
    assert set(told.score_links(best)["status"]) == {"known non-link"}
    lists = told.rank_links(None), told.rank_links(per_node=9), told.rank_for(best["source"])
    assert all(links.merge(best).empty for links in lists)


def test_a_node_without_links_or_data_is_ranked_apart(novel):
    model = LinkPredictor(missing_share=0.1).fit(nx.union(novel, nx.empty_graph(["Hugo"])))
    assert "Hugo" not in model.rank_links(None)[["source", "target"]].to_numpy()
    partners = model.rank_for("Cosette", None)["target"].tolist()
    assert partners.index("Hugo") > len(partners) / 2
    best = model.rank_for("Hugo", 1).iloc[0]
    assert best["target"] == "Valjean" and np.isnan(best["probability"])
    assert "popularity alone" in best["note"]


def test_popularity_orders_a_blank_nodes_partners_though_training_left_no_node_bare():
    network = nx.watts_strogatz_graph(50, 8, 0.2, seed=0)
    model = LinkPredictor().fit(nx.union(network, nx.empty_graph(["new"])))
    asked = model.rank_for("new", None)
    assert asked["target_degree"].is_monotonic_decreasing and len(asked) == 50
    each = model.rank_links(None, per_node=5).query("source == 'new'")
    assert (
        each[["target", "score"]].to_numpy().tolist()
        == asked[:5][["target", "score"]].to_numpy().tolist()
    )


def test_it_follows_scikit_learns_conventions(model):
    twin = clone(model).set_params(random_state=3)
    assert twin.get_params() == model.get_params() | {"random_state": 3}
    with pytest.raises(NotFittedError):
        twin.rank_links()


def test_scores_ignore_direction_row_order_batch_and_threads(model, novel):
    pairs = model.graph_.pairs.all_open()
    scores = model.score_pairs(pairs)
    assert np.array_equal(scores, model.score_pairs(pairs[::-1, ::-1])[::-1])
    assert scores[:20].tolist() == [model.score_pairs(pair[None])[0] for pair in pairs[:20]]
    turned = nx.to_pandas_edgelist(novel, source="target", target="source")
    shuffled = turned[["source", "target", "weight"]].sample(frac=1, random_state=0)
    again = LinkPredictor(n_jobs=2).fit(shuffled)
    pd.testing.assert_frame_equal(again.rank_links(None), model.rank_links(None), check_exact=True)
    assert not np.array_equal(scores, LinkPredictor(random_state=1).fit(novel).score_pairs(pairs))


def test_asked_pairs_keep_their_order_and_are_flagged(model):
    top = model.rank_links(1).iloc[0]
    asked = [("Napoleon", "Cosette"), (top.target, top.source), ("Valjean", "Javert")]
    links = model.score_links([*asked, ("Valjean", "nobody"), ("Marius", "Marius")])
    assert links["status"].tolist() == [
        "scored",
        "scored",
        "known edge",
        "unknown node",
        "same node",
    ]
    assert links["rank"][:2].tolist() == [2, 1]
    assert links["score"][1] == top.score
    assert links["score"][2:].isna().all()


def test_sides_may_share_ids():
    edges = pd.DataFrame([(u, v) for u in range(6) for v in range(8) if (u + v) % 3])
    model = LinkPredictor().fit(read_graph(edges, bipartite=True))
    assert len(model.rank_links()) == 16
    right = model.rank_links(per_node=1, side="right")
    assert sorted(right["source"]) == list("01234567") and set(right["source_side"]) == {"right"}
    links = model.score_links([(0, 0), (1, 1), (2, 7), (7, 2)])
    assert links["status"].tolist() == ["scored", "known edge", "scored", "unknown node"]


def test_ids_that_name_their_side_go_in_either_order():
    model = LinkPredictor().fit(read_graph(nx.davis_southern_women_graph(), bipartite=True))
    links = model.score_links([("Flora Price", "E1"), ("E1", "Flora Price"), ("E1", "E2")])
    assert links["status"].tolist() == ["scored", "scored", "same side"]
    assert links["score"][0] == links["score"][1]


@pytest.mark.parametrize(
    "network",
    [
        nx.powerlaw_cluster_graph(600, 3, 0.6, seed=0),
        nx.grid_2d_graph(22, 22),
        nx.random_labeled_tree(600, seed=0),
    ],
    ids=["clustered", "undeclared bipartite", "tree"],
)
def test_it_beats_the_classical_scores(network):
    graph = read_graph(network)
    hidden, kept = np.split(np.random.default_rng(0).permutation(graph.edges), [150])
    seen, pairs = graph.with_edges(kept), np.concatenate([hidden, graph.pairs.all_open()[::20]])
    linked = np.arange(len(pairs)) < len(hidden)
    best = max(roc_auc_score(linked, scores) for scores in classical_scores(seen, pairs).values())
    assert roc_auc_score(linked, LinkPredictor().fit(seen).score_pairs(pairs)) > best + 0.03


@pytest.mark.parametrize(
    "network",
    [
        nx.path_graph(5),
        nx.star_graph(12),
        nx.disjoint_union(nx.complete_graph(4), nx.complete_graph(4)),
        nx.disjoint_union(nx.cycle_graph(6), nx.empty_graph(4)),
        nx.complement(nx.disjoint_union(nx.path_graph(2), nx.empty_graph(6))),
    ],
    ids=["five nodes", "star", "two cliques", "isolated nodes", "one gap"],
)
def test_every_pair_of_an_odd_graph_has_a_score(network):
    model = LinkPredictor(missing_share=0.03).fit(network)
    links = model.rank_links(None)
    assert len(links) == len(list(nx.non_edges(network.edge_subgraph(network.edges))))
    assert np.isfinite(links["score"]).all() and links["probability"].dropna().between(0, 1).all()
    assert "cannot be checked" in summarise(model, model.validate())["verdict"][0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: LinkPredictor().fit(nx.complete_graph(6)), "complete"),
        (lambda _: LinkPredictor().fit(nx.path_graph(3)), "at least 4 edges"),
        (lambda _: LinkPredictor(missing_share=1).fit(nx.path_graph(9)), "between 0 and 1"),
        (lambda model: model.score_pairs([[0, 77]]), "from 0 to 76"),
        (lambda model: model.score_pairs([["Valjean", "Javert"]]), "score_links takes ids"),
        (lambda model: model.score_links([("a",)]), "two ids"),
        (lambda model: model.rank_links(0), "1 or more"),
        (lambda model: model.rank_links(per_node=1, part=(2, 2)), "from 0 to n - 1"),
    ],
)
def test_refusals_name_the_cause(model, call, message):
    with pytest.raises(InputError, match=message):
        call(model)


def test_a_saved_model_answers_alike(model, tmp_path):
    told = copy(model).set_params(missing_share=0.2)
    told.save(tmp_path / "model")
    loaded = LinkPredictor.load(tmp_path / "model")
    assert loaded.get_params() == told.get_params() and loaded.missing_ == told.missing_
    links = loaded.rank_for("Cosette")
    assert links.equals(told.rank_for("Cosette")) and links["probability"].notna().all()
