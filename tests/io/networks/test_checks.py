import networkx as nx
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph

GRAPHS = [nx.les_miserables_graph(), nx.relabel_nodes(nx.karate_club_graph(), str)]


def rows(items, form="{},{}"):
    return "".join(form.format(*item) + "\n" for item in items)


def node_table(graph):
    return "Id,Label\n" + rows((node, f"no. {i}") for i, node in enumerate(graph))


@pytest.mark.parametrize("graph", GRAPHS, ids=str)
@pytest.mark.parametrize(
    ("write", "message"),
    [
        (node_table, "a row for each node"),
        (lambda g: "\n".join(map(",".join, zip(*g.edges, strict=True))), "two long rows"),
        (lambda g: rows(g.edges) + "\nSource: Smith and others, 2020\n", "a remark"),
        (lambda g: node_table(g) + "\nsource,target\n" + rows(g.edges), "a second table"),
    ],
)
def test_other_tables_are_refused_unless_columns_are_given(read, graph, write, message):
    with pytest.raises(InputError, match=message):
        read(write(graph))
    assert len(read(write(graph), columns=(1, 2), weight="none", bipartite=False).edges)


@pytest.mark.parametrize("graph", GRAPHS, ids=str)
@pytest.mark.parametrize("form", ["{},{};", "{},{};;", "{}\t{},", "{},\u200b{}", "{},{}\n"])
def test_padding_is_no_part_of_an_id(read, links, graph, form):
    assert links(read(rows(graph.edges, form))) == links(read_graph(graph))


@pytest.mark.parametrize("form", ["{};\t{};", "{0}, Jo\t{1}, Jo", "{0}|x\t{1}|x"])
def test_punctuation_in_ids_is_kept(read, form):
    graph = read(rows(GRAPHS[0].edges, form), separator="tab")
    assert set(graph.ids) == {form.format(node, node).split("\t")[0] for node in GRAPHS[0]}


def test_a_lone_last_link_is_kept(read):
    assert len(read(rows(GRAPHS[0].edges) + "Ann,Bob\n").edges) == 255
