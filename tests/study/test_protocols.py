from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from pulink import read_graph
from pulink.config.study import Protocol
from pulink.errors import InputError
from pulink.evaluation.metrics import Ranking
from pulink.graph.baselines import classical_scores
from pulink.graph.data import Events, Similarity
from pulink.graph.graph import Graph
from pulink.graph.neighbours import neighbour_scores
from pulink.graph.store import graph_to_arrays
from pulink.study import negatives
from pulink.study.datasets import Dataset, without_leaks
from pulink.study.protocols import make_split, validation_split
from pulink.study.tasks import load_tasks, save_tasks


def split(graph, number=0, most=10**6, **protocol):
    data = graph if isinstance(graph, Dataset) else Dataset(graph)
    return make_split(data, Protocol(**protocol), most, 0, number)


def as_set(pairs):
    return set(map(tuple, pairs.tolist()))


def assert_same(first, second):
    np.testing.assert_equal(graph_to_arrays(first), graph_to_arrays(second))


@pytest.mark.parametrize(
    "protocol",
    [
        {"hide": "random", "validation": 0.1},
        {"hide": "random", "against": "share"},
        {"hide": "degree", "against": "all", "validation": 0.1},
        {"hide": "nodes", "against": "all"},
        {"hide": "nodes", "against": "all", "metrics": ["ndcg_at_10"]},
        {"hide": "random", "against": "degree", "validation": 0.1},
        {"hide": "random", "against": "hard", "validation": 0.1},
    ],
    ids=str,
)
def test_every_link_has_one_role_and_no_link_is_a_negative(graph, protocol):
    task, truth = split(graph, **protocol)
    parts = [task.observed.edges, task.validation, task.pairs[truth.linked]]
    assert sorted(np.concatenate(parts).tolist()) == graph.edges.tolist()
    assert graph.pairs.is_open(task.pairs[~truth.linked]).all()
    assert (np.diff(graph.pairs.keys(task.pairs)) > 0).all()  # the order tells no label
    assert (task.pairs[:, 0] < task.pairs[:, 1]).all()  # nor does the way round
    assert truth.warm.tolist() == [task.observed.degrees[pair].all() for pair in task.pairs]
    assert not task.observed.notes
    assert as_set(split(graph, 1, **protocol)[0].pairs) != as_set(task.pairs)


def test_shares_and_counts(graph):
    m, open_pairs = len(graph.edges), graph.pairs.n_open
    task, truth = split(graph, hide="random", test=0.2, validation=0.1)
    assert len(task.validation) == pytest.approx(0.1 * m, abs=1)
    assert truth.linked.sum() == (~truth.linked).sum() == round(0.2 * m)
    assert (~split(graph, hide="random", against="all")[1].linked).sum() == open_pairs
    cells = split(graph, hide="random", against="share")[1]
    assert (~cells.linked).sum() == pytest.approx(0.1 * open_pairs, rel=0.02)


def test_the_hidden_links_weights_and_times_do_not_reach_the_task(graph):
    task, truth = split(graph, hide="random", validation=0.1)
    hidden = ~task.observed.pairs.is_link(graph.edges)
    events = graph.events._replace(weight=np.where(hidden[graph.events.edge], 7.0, 1))
    other = replace(graph, events=events, weights=np.bincount(events.edge, events.weight), notes=())
    assert (other.weights != graph.weights).sum() > truth.linked.sum()
    assert_same(split(other, hide="random", validation=0.1)[0].observed, task.observed)


def test_another_future_leaves_the_same_past_and_the_same_pairs():
    rng = np.random.default_rng(0)
    past = np.array(nx.gnm_random_graph(40, 180, seed=0).edges)

    def with_future(newcomers):
        ids = np.arange(40 + newcomers).astype(str).astype(object)
        known = Graph(ids, np.array(sorted(past.tolist())))
        future = known.pairs.all_open()
        future = [future[future[:, 1] < 40], future[future[:, 1] >= 40]]
        links = np.concatenate(
            [past, rng.choice(future[0], 15, False), rng.choice(future[1], 5, False)]
        )
        full = known.with_edges(links)
        rows = np.searchsorted(full.pairs.keys(full.edges), full.pairs.keys(links))
        rows = np.concatenate([rows, rng.integers(200, size=newcomers)])  # old links recur
        events = Events(rows, np.arange(len(rows), dtype=float), np.ones(len(rows)))
        full = replace(full, events=events, weights=np.bincount(rows).astype(float))
        return split(full, hide="future", against="all")

    (first, truth), (second, other_truth) = with_future(3), with_future(9)
    assert_same(first.observed, second.observed)
    assert first.pairs.tolist() == second.pairs.tolist()
    assert truth.linked.sum() == 15
    assert truth.linked.tolist() != other_truth.linked.tolist()


def test_new_nodes_of_one_side_are_ranked_against_all_their_partners():
    graph = read_graph(nx.davis_southern_women_graph())
    task, _ = split(graph, hide="nodes", side="right", test=0.2, against="all")
    new = np.unique(task.pairs[:, 1])
    assert len(new) == round(0.2 * (graph.n_nodes - graph.n_left))
    assert not task.observed.degrees[new].any()
    assert len(task.pairs) == len(new) * graph.n_left


def test_reversed_pairs_are_those_of_one_way_links():
    links = np.array(sorted(nx.gnp_random_graph(30, 0.4, seed=0, directed=True).edges))
    graph = Graph(np.arange(30).astype(str), links, directed=True)
    task, truth = split(graph, hide="random", test=0.3, against="reversed")
    assert as_set(task.pairs[~truth.linked]) == as_set(task.pairs[truth.linked][:, ::-1])
    assert not graph.pairs.is_link(task.pairs[~truth.linked]).any()


def test_matched_non_edges_leave_degree_nothing_to_tell():
    graph = read_graph(nx.barabasi_albert_graph(1500, 4, seed=0))

    def area(against):
        task, truth = split(graph, hide="random", test=0.3, against=against)
        assert truth.linked.mean() == 0.5
        return Ranking(truth.linked, task.observed.degrees[task.pairs].prod(axis=1)).roc_auc()

    assert area("sampled") > 0.62
    assert area("degree") == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("directed", [False, True])
def test_hard_non_edges_keep_an_end_and_hold_each_scores_best(graph, directed, monkeypatch):
    monkeypatch.setattr(negatives, "HARD", 20)
    graph = replace(graph, attributes=(), directed=directed)
    task, truth = split(graph, hide="random", against="hard")
    for number in range(truth.linked.sum()):
        rows = truth.lists[truth.lists[:, 0] == number, 1]
        (link,), own = task.pairs[rows[truth.linked[rows]]], task.pairs[rows[~truth.linked[rows]]]
        assert len(as_set(own)) == 20
        for end, node in enumerate(link):
            every = np.repeat([link], graph.n_nodes, axis=0)
            every[:, 1 - end] = np.arange(graph.n_nodes)
            every = every[graph.pairs.is_open(every)]
            chosen = graph.pairs.is_among(every, own)
            assert chosen.sum() == 10, node
            scores = classical_scores(task.observed, every)
            for name in ("resource_allocation", "personalised_pagerank"):
                assert np.sort(scores[name][chosen])[-5:] == pytest.approx(
                    np.sort(scores[name])[-5:]
                )


@pytest.mark.parametrize(
    "keys",
    [{"hide": "random"}, {"hide": "random", "validation": 0.1}, {"hide": "future"}],
    ids=str,
)
def test_settings_are_chosen_on_links_that_are_neither_trained_nor_tested_on(graph, keys):
    task, truth = split(graph, **keys)
    inner, answers = validation_split(task, Protocol(**keys), 10**6, 0, 0)
    tested, checked, trained = (
        as_set(one.observed.ids[pairs])
        for one, pairs in [
            (task, task.pairs[truth.linked]),
            (inner, inner.pairs[answers.linked]),
            (inner, inner.observed.edges),
        ]
    )
    assert checked and checked.isdisjoint(tested | trained)
    assert checked <= as_set(
        task.observed.ids[task.validation if "validation" in keys else task.observed.edges]
    )


@pytest.mark.parametrize("hide", ["random", "given"])
def test_a_similarity_that_was_computed_from_the_test_links_reaches_no_predictor(graph, hide):
    rows = graph.adjacency.toarray()
    kernel = np.exp(-((rows[:, None] - rows) ** 2).sum(axis=2) / 10) - np.eye(len(rows))
    data = Dataset(replace(graph, similarities=(Similarity("kernel", sparse.csr_array(kernel)),)))
    if hide == "given":
        kept = np.arange(len(graph.edges)) % 5 > 0
        data = Dataset(data.graph.subset(kept), test=graph.edges[~kept])
    observed = split(without_leaks(data, Protocol(hide=hide)), hide=hide)[0].observed
    assert (observed.similarities, len(observed.attributes)) == ((), 1)
    assert observed.weights is not None and len(observed.edges) < len(graph.edges)
    assert "'kernel'" in observed.notes[0]


@pytest.mark.parametrize(
    "keys", [{"hide": "random"}, {"hide": "future", "against": "all"}], ids=str
)
def test_related_networks_reach_the_predictors_and_are_never_tested(keys, tmp_path):
    rng = np.random.default_rng(0)
    treats, binds = (
        pd.DataFrame({"drug": rng.integers(count, size=150), other: rng.integers(25, size=150)})
        .astype(str)
        .radd(["d", other])
        for other, count in [("disease", 60), ("gene", 70)]
    )
    timed = treats.assign(time=range(150))
    graph = read_graph(timed, bipartite=True, time="time", related=binds)
    task, _ = split(graph, **keys)
    save_tasks([task], tmp_path / "tasks.npz")
    observed = load_tasks(tmp_path / "tasks.npz")[0].observed
    (relation,) = observed.related.relations
    ids = np.append(observed.ids, observed.related.ids)
    known = np.isin(ids[relation.edges[:, 0]], observed.ids)  # a forecast drops the future's nodes
    assert as_set(ids[relation.edges[known]]) == as_set(binds[binds.drug.isin(ids)].to_numpy())
    assert all(name.startswith("disease") for name in observed.ids[task.pairs[:, 1]])


def test_a_protocol_can_deny_every_method_the_further_data(graph):
    observed = split(graph, hide="random", edges_only=True)[0].observed
    assert (observed.weights, observed.events, observed.attributes) == (None, None, ())


def test_a_weighted_sample_stands_for_all_non_edges(graph):
    def counts_and_precision(task, truth):
        scores = neighbour_scores(task.observed, task.pairs)["jaccard"]
        blind = task.pairs.sum(axis=1) % 7 == 0  # a score that the sampler knows nothing of
        others = truth.weights * ~truth.linked
        precision = Ranking(truth.linked, scores, truth.weights).average_precision()
        return [others.sum(), others[scores > 0.1].sum(), others[blind].sum(), precision]

    exact, sampled = (
        [split(graph, number, most, hide="random", against="all") for number in range(20)]
        for most in (10**6, 1500)
    )
    assert {(~truth.linked).sum() for _, truth in sampled} == {1500}
    means = [np.mean([counts_and_precision(*one) for one in run], 0) for run in (exact, sampled)]
    np.testing.assert_allclose(*means, rtol=0.04)


@pytest.mark.parametrize(
    ("protocol", "message"),
    [
        ({"hide": "future"}, "needs times"),
        ({"hide": "later"}, "`later`"),
        ({"hide": "given"}, "`test`"),
        ({"hide": "random", "against": "reversed"}, "directed"),
        ({"hide": "nodes", "side": "left", "against": "all"}, "not bipartite"),
        ({"hide": "random", "test": 0.01}, "leaves 1 test link"),
    ],
)
def test_a_protocol_that_does_not_suit_the_network_says_why(protocol, message):
    with pytest.raises(InputError, match=message):
        split(read_graph(nx.karate_club_graph()), **protocol)
