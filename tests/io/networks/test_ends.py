import itertools
import random

import networkx as nx
import pytest

from pulink.errors import InputError

EDGES = list(nx.powerlaw_cluster_graph(120, 3, 0.5, seed=1).edges)
ID_STYLES = ["{}", "10{:03}", "gene{}"]


def table(header, row, style, edges=EDGES):
    """Edges as CSV. `row` places the ends u and v among columns that describe them."""
    rng = random.Random(0)
    rows = [
        row.format(
            u=style.format(u + 1),
            v=style.format(v + 1),
            time=1_500_000_000 + 20 * (k // 2),
            k=k,
            few=1 + k % 3,
            count=rng.randint(1, 100),
            word=rng.choice(["red", "green", "blue"]),
        )
        for k, (u, v) in enumerate(edges)
    ]
    return "\n".join([header, *rows])


@pytest.mark.parametrize("style", ID_STYLES)
def test_named_ends_are_found_in_any_order(read, links, style):
    expected = links(read(table("", "{u},{v}", style)))
    columns = {"Source": "{u}", "Target": "{v}", "Type": "Undirected", "book": "1", "n": "{count}"}
    for names in itertools.islice(itertools.permutations(columns), 0, None, 7):
        text = table(",".join(names), ",".join(map(columns.get, names)), style)
        assert links(read(text)) == expected, names


@pytest.mark.parametrize("style", ID_STYLES)
@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("", "{time},{u},{v}", (2, 3)),
        ("", "{few},{u},{v},1", (2, 3)),
        ("", "{time},{word},{u},{v}", (3, 4)),
        ("", "{u},{few},{v}", (1, 3)),
        ("t,i,j", "{time},{u},{v}", (2, 3)),
        ("source,regulator,target", "{word},{u},{v}", (2, 3)),
        ("regulator,source,target", "{u},{word},{v}", (1, 3)),
    ],
)
def test_likelier_ends_elsewhere_need_the_users_word(read, links, header, row, columns, style):
    text = table(header, row, style)
    with pytest.raises(InputError, match=r"(pass |of:\n  )--columns {},{}".format(*columns)):
        read(text)
    graph = read(text, columns=columns, header=bool(header), bipartite=False)
    assert links(graph) == links(read(table("", "{u},{v}", style)))


def test_a_constant_column_is_not_taken_for_a_missing_end(read):
    with pytest.raises(InputError, match="cannot tell which"):
        read(table("Source,Type,weight,book", "{u},Undirected,{count},1", "gene{}"))


@pytest.mark.parametrize("style", ID_STYLES)
@pytest.mark.parametrize("row", ["{u},{v},{count}", "{u},{v},{few},{time}", "{u},{v},{word}"])
@pytest.mark.parametrize(
    "graph",
    [
        nx.barabasi_albert_graph(300, 1, seed=0),
        nx.barabasi_albert_graph(100, 3, seed=0),
        nx.gnm_random_graph(100, 150, seed=0),
        nx.balanced_tree(3, 4),
        nx.karate_club_graph(),
    ],
    ids=str,
)
def test_further_columns_raise_no_doubt(read, graph, row, style):
    assert len(read(table("", row, style, graph.edges)).edges) == graph.number_of_edges()


def test_konects_two_sides_need_no_ids_in_common(read):
    text = table("% bip positive", "u{u},{v},{count}", "{}").replace(",", " ")
    assert len(read(text).edges) == len(EDGES)


@pytest.mark.parametrize(
    ("header", "row", "style"),
    [
        ("0,1,2", "{u},{v},0.{count}", "{}"),
        ('"from","to"', '"{k}7",{u},{v}', "gene{}"),
        (",Unnamed: 0,p,q", "{k},{k},{u},{v}", "gene{}"),
        ("when,p,q", "{few}/{few}/2020,{u},{v}", "gene{}"),
        ("caller,callee,duration", "{u},{v},{count}", "{}"),
        ("", "{u},{v},{count}", "{}.1"),
    ],
)
def test_exports_need_no_option(read, links, header, row, style):
    assert links(read(table(header, row, style))) == links(read(table("", "{u},{v}", style)))


@pytest.mark.parametrize(
    "row", ["u{u},i{v},{word}", "{u}|Film {v}, The", "{u}::Film {v}, The::{few}"]
)
def test_two_kinds_of_node_need_no_option(read, row):
    graph = read(table("", row, "{}"))
    assert graph.n_nodes == sum(len(set(side)) for side in zip(*EDGES, strict=True))
    assert len(graph.edges) == len(EDGES)


def test_years_are_not_taken_for_an_end(read):
    with pytest.raises(InputError, match=r"--columns 2,3$"):
        read(table("", "19{count:02},a{u},{v}", "{}"))


def test_one_numbering_whose_columns_end_apart_needs_no_option(read):
    both_ways = [(u, v) for edge in EDGES for u, v in (edge, edge[::-1]) if u < 30]
    ordered = [(1, 1), *((u, v) for u, v in EDGES if u < 30)]
    for edges in (both_ways, ordered):
        graph = read(table("", "{u},{v}", "{}", edges))
        assert graph.n_nodes == len(set(itertools.chain(*edges)))


@pytest.mark.parametrize("seed", range(4))
def test_one_numbering_with_self_loops_needs_no_option(read, seed):
    rng = random.Random(seed)
    drawn = [(rng.randrange(100), rng.randrange(100)) for _ in range(600)]
    turned = [(5, 5), *(rng.sample(edge, 2) for edge in EDGES)]
    for edges in (drawn, turned):
        graph = read(table("", "{u},{v},{count}", "{}", edges))
        assert graph.n_nodes == len(set(itertools.chain(*edges)))
