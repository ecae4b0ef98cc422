from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from pulink import Graph
from pulink.graph.data import Events, Similarity
from pulink.predictor.ranking.evidence import evidence
from pulink.predictor.report.pictures import LANES, pictures

N = 11  # so that every other node is among each node's ten nearest


@pytest.fixture(params=[False, True], ids=["undirected", "directed"])
def case(request):
    """A graph with every kind of data, the same in networkx, and all its open pairs."""
    rng = np.random.default_rng(0)
    network = nx.gnm_random_graph(N - 1, 20, seed=1, directed=request.param)
    network.add_node(N - 1)
    edges, m = np.array(sorted(network.edges)), 20
    events = Events(rng.permutation(m), 86400.0 * np.arange(m), np.ones(m), dated=True)
    upper = np.triu(rng.random((N, N)), 1)
    graph = Graph(
        np.array([str(node) for node in range(N)], object),
        edges,
        directed=request.param,
        weights=rng.random(m) + 1,
        events=events,
        similarities=(Similarity("alike", sparse.csr_array(upper + upper.T)),),
    )
    for edge, weight in zip(edges, graph.weights, strict=True):
        network.edges[edge]["weight"] = weight
    return graph, network, graph.pairs.open_from(np.arange(N))


def simple_paths(network, u, v):
    return list(nx.all_simple_paths(nx.Graph(network), u, v, cutoff=3))


def test_columns_agree_with_networkx(case):
    graph, network, pairs = case
    alike, plain = graph.similarities[0].values.toarray(), nx.Graph(network)
    table = evidence(graph, pairs).astype(object)
    for (u, v), row in zip(pairs, table.where(table.notna(), None).itertuples(), strict=True):
        lengths = [len(path) - 1 for path in simple_paths(network, u, v)]
        assert (row.shared_neighbours, row.paths_of_three) == (lengths.count(2), lengths.count(3))
        via = min(sorted(nx.common_neighbors(plain, u, v)), key=plain.degree, default=None)
        like_u = max((w for w in plain if network.has_edge(w, v)), key=alike[u].item, default=None)
        like_v = max((w for w in plain if network.has_edge(u, w)), key=alike[v].item, default=None)
        found = (row.via, row.similar_to_source, row.similar_to_target)
        assert [id_ and int(id_) for id_ in found] == [via, like_u, like_v]
        assert row.source_degree == plain.degree(u)
        assert row.target_weight == pytest.approx(network.degree(v, "weight"))
        days = [day for day, edge in enumerate(graph.events.edge) if u in graph.edges[edge]]
        assert row.source_last_active == (f"1970-01-{max(days) + 1:02}" if days else None)
        if graph.directed:
            assert row.reverse_link == network.has_edge(v, u)


def test_times_that_are_no_dates_stay_numbers(case):
    graph, _, pairs = case
    events = graph.events._replace(time=2000.0 + np.arange(20), dated=False)
    last = evidence(replace(graph, events=events), pairs)["source_last_active"]
    assert last.dtype == pd.Int64Dtype() and last.max() == 2019


def test_pictures_draw_real_paths_the_right_way_round(case):
    graph, network, pairs = case
    counts = np.array([len(simple_paths(network, u, v)) for u, v in pairs])
    for (u, v), picture in zip(pairs, pictures(graph, pairs, counts), strict=True):
        real = simple_paths(network, u, v)
        lanes = [lane for lane in picture.paths if "~" not in lane]
        assert bool(lanes) == bool(real) and len(lanes) <= LANES + 1
        assert all([u, *map(int, lane[1::2]), v] in real for lane in lanes)
        for lane in picture.paths:
            steps = pairwise([u, *map(int, lane[1::2]), v])
            for (a, b), mark in zip(steps, lane[::2], strict=True):
                assert mark == "~" or network.has_edge(*((b, a) if mark == "<" else (a, b)))
