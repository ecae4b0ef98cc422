"""Weights, times, direction and non-links, from every kind of source."""

import io
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph

ROWS = [("a", "b", 2, 2001), ("b", "c", 1, 2002), ("c", "a", 4, 2003), ("a", "b", 3, 2004)]
FRAME = pd.DataFrame([*ROWS, ("c", "d", 0, 2005)], columns=["source", "target", "weight", "year"])
GRAPH = nx.from_pandas_edgelist(FRAME, edge_attr=True, create_using=nx.MultiDiGraph)


def weighted(graph):
    weights = [None] * len(graph.edges) if graph.weights is None else graph.weights
    return dict(zip(map("".join, graph.ids[graph.edges]), weights, strict=True))


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


SOURCES = {
    "e.csv": lambda file: FRAME.to_csv(file),
    "e.parquet": FRAME.to_parquet,
    "e.txt": lambda file: nx.write_edgelist(GRAPH, file),
    "g.graphml": lambda file: nx.write_graphml(GRAPH, file),
    "g.gexf": lambda file: nx.write_gexf(GRAPH, file),
    "g.gml": lambda file: nx.write_gml(GRAPH, file),
}


@pytest.mark.parametrize("source", [*SOURCES, "frame", "networkx"])
def test_every_source_gives_the_same_data(read, source):
    def graph(**options):
        if source in SOURCES:
            return read(saved(SOURCES[source]), source, **options)
        return read_graph(FRAME if source == "frame" else GRAPH, **options)

    timed = graph(time="year", directed=True)
    assert weighted(timed) == {"ab": 5, "bc": 1, "ca": 4}
    assert timed.ids[timed.non_links].tolist() == [["c", "d"]]
    assert np.array(timed.events[:3]).tolist() == [
        [0, 1, 2, 0],
        [2001, 2002, 2003, 2004],
        [2, 1, 4, 3],
    ]
    plain = graph(weight="none")
    assert weighted(plain) == dict.fromkeys(["ab", "ac", "bc", "cd"])
    notes = " ".join(plain.notes)
    assert ("pass --time" in notes) == (source != "e.txt")
    assert ("Pass --directed" in notes) == (source[0] in "gn")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b\nb a\nb c\n", {"ab": None, "bc": None}),
        ("a b\nb c\na b\nb c\n", {"ab": None, "bc": None}),
        ("a b\nb a\nb c\nb c\n", {"ab": 1, "bc": 2}),
        ("a b\nb a\nb c\nb c\nc b\n", {"ab": 1, "bc": 3}),
        ("u v weight\na b 2\nb a 2\nb c 3\n", {"ab": 2, "bc": 3}),
        ("u v weight\na b 2\nb a 5\nb c 3\n", {"ab": 7, "bc": 3}),
        ("u v weight\na b 2\nb c NA\nc d 4\n", {"ab": 2, "bc": 3, "cd": 4}),
        ("u v weight label\na b 2 1\nb c 9 0\nc d 4 1\n", {"ab": 2, "cd": 4}),
        ("u v x y\na b 2 5\nb c 9 0\n", {"ab": None, "bc": None}),
        ("a b 7\nb c 9\n", {"ab": None, "bc": None}),
        ("a b 0\nb c 20\nc d 40\n", {"ab": None, "bc": None, "cd": None}),
        (",a,b,c\na,0,2,0\nb,2,0,5\nc,0,5,0\n", {"ab": 2, "bc": 5}),
    ],
)
def test_weights(read, text, expected):
    assert weighted(read(text)) == expected


@pytest.mark.parametrize("seed", range(5))
def test_directed_rows_are_counted_and_kept_as_events(seed):
    frame = pd.DataFrame(np.random.default_rng(seed).integers(6, size=(60, 3)), columns=[*"uvt"])
    graph = read_graph(frame, time="t", directed=True)
    rows = [(f"{u}{v}", t) for u, v, t in frame.to_numpy() if u != v]
    assert weighted(graph) == Counter(link for link, _ in rows)
    links = list(weighted(graph))
    assert sorted((links[edge], t) for edge, t in zip(*graph.events[:2], strict=True)) == sorted(
        rows
    )


@pytest.mark.parametrize("source", list(SOURCES)[2:])
def test_an_attribute_may_mark_non_links_as_a_column_may(read, source):
    network = nx.MultiGraph([("a", "b", {"seen": True}), ("a", "b", {"seen": True})])
    network.add_edge("b", "c", seen=False)
    write = getattr(nx, f"write_{'edgelist' if source == 'e.txt' else source[2:]}")
    content = saved(lambda file: write(network, file))
    with pytest.raises(InputError, match=r"seen is '(False|false|0)' .* no link\. Pass"):
        read(content, source)
    graph = read(content, source, where="seen=true")
    assert graph.ids[graph.edges].tolist() == [["a", "b"]]


def test_a_pair_with_both_kinds_of_row_is_a_link(read):
    text = "a b 5\nb a -10\nb c -1\nc b 0\n"
    graph = read(text, weight=3)
    assert (graph.edges.tolist(), graph.non_links.tolist()) == ([[0, 1]], [[1, 2]])
    assert "1 link that another row marks" in " ".join(graph.notes)
    assert read(text, weight=3, directed=True).non_links.tolist() == [[1, 0], [1, 2], [2, 1]]


def test_the_zeros_of_a_matrix_are_no_evidence(read):
    assert not len(read("0 1 0\n1 0 1\n0 1 0\n").non_links)


def test_undirected_links_lead_both_ways_among_directed_ones(read):
    for text in (
        "Source,Target,Type\n1,2,Directed\n2,3,Undirected\n",
        "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n",
        '<gexf><graph><edge source="1" target="2" type="directed"/><edge source="2" target="3"/>'
        "</graph></gexf>",
    ):
        assert list(weighted(read(text, directed=True))) == ["12", "23", "32"]
        assert "Pass --directed" in " ".join(read(text).notes)


def test_names_tell_the_direction_and_sides_have_none(read):
    graph = read("target,source\na,b\n", directed=True)
    assert (list(weighted(graph)), graph.end_names) == (["ba"], ("source", "target"))
    graph = read("a x\nb x\n", directed=True, bipartite=True)
    assert not graph.directed and "Ignored --directed" in " ".join(graph.notes)


def test_a_few_undated_links_count_as_the_oldest(read):
    text = "".join(f"{i},{i + 1},2020-01-{i + 10}\n" for i in range(12)) + "0,5,\n"
    graph = read(text, time=3)
    assert graph.events.dated
    assert graph.events.time[1] == graph.events.time[0] == pd.Timestamp("2020-01-10").timestamp()
    assert len(read(text, time=3, skip_missing=True).edges) == 12


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a b 1\nb c 2\nc d 2\na b 3\n", {"time": 3}, "too few distinct times"),
        ("a,b,1\nb,c,\nc,d,2\n", {"time": 3}, "1 row without a time"),
        ("a b 1\nb c 2\n", {"time": 3, "weight": 3}, "different columns"),
        ("*Vertices 2\n*Edges\n1 2\n", {"time": 3}, "holds no times"),
        ("a b x\nb c z\n", {"weight": 3}, "holds no numbers"),
        ("a b 2\nb c 3kg\n", {"weight": 3}, "line 2: the weight '3kg' is not"),
        ("a;b;2\nb;c;1,250\n", {"weight": 3}, "thousands or a decimal"),
    ],
)
def test_refusals_name_the_cause(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_a_networks_own_node_attributes_are_used_when_asked(tmp_path):
    club = nx.karate_club_graph()
    nx.write_graphml(club, path := tmp_path / "club.graphml")
    assert not read_graph(path).attributes
    for source in (club, path):
        graph = read_graph(source, nodes=source, label="club", features="club")
        assert [attribute.name for attribute in graph.attributes] == ["club"]
        assert graph.labels.tolist() == [club.nodes[node]["club"] for node in club]
        assert read_graph(source, label="club").labels.tolist() == graph.labels.tolist()
