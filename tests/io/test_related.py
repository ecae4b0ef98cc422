from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pulink import read_graph
from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.graph.store import graph_from_arrays, graph_to_arrays
from pulink.io.networks.read import list_links
from pulink.io.related.columns import RelatedNetwork
from pulink.io.related.join import connections, with_related


def table(header, rows):
    return pd.DataFrame([row.split("-") for row in rows.split()], columns=header.split())


def network(name, header, rows, time=None, **more):
    links = list_links(table(header, rows), LinkOptions(columns=(1, 2), bipartite=True, time=time))
    return RelatedNetwork(name, links, **more)


def links_of(graph, name):
    ids = np.append(graph.ids, graph.related.ids)
    (relation,) = (one for one in graph.related.relations if one.name == name)
    return sorted("-".join(ends) for ends in ids[relation.edges])


TREATS = read_graph(table("drug disease", "d1-x1 d2-x1 d2-x2"), bipartite=True)
NUMBERED = read_graph(table("drug disease", "1-1 2-1 2-2"), bipartite=True)
BINDS = network("binds", "source target", "d1-g1 d3-g1 d3-g2")


def test_ids_join_by_spelling_and_only_the_networks_kinds_become_its_nodes():
    graph = with_related(TREATS, [BINDS, network("causes", "a b", "g2-x3 g1-x1 g3-x1")])
    assert graph.ids.tolist() == ["d1", "d2", "d3", "x1", "x2", "x3"] and graph.n_left == 3
    assert graph.related.ids.tolist() == ["g1", "g2", "g3"]
    assert links_of(graph, "causes") == ["g1-x1", "g2-x3", "g3-x1"]
    assert graph.ids[graph.edges].tolist() == TREATS.ids[TREATS.edges].tolist()
    assert connections(graph)[1] == {
        "name": "causes",
        "links": 3,
        "ends": ["other", "disease"],
        "examples": ["g1", "x1"],
        "nodes": [3, 2],
        "shared": [2, 1],
    }


def test_a_column_of_mixed_kinds_is_told_apart_by_the_series_of_its_ids():
    graph = with_related(TREATS, [network("all", "a b", "d1-g1 x1-g1 x7-d7 g2-d2")])
    assert graph.ids.tolist() == ["d1", "d2", "d7", "x1", "x2", "x7"]


def test_a_network_may_connect_through_another_but_not_to_nothing():
    pathways = network("pathways", "a b", "g2-p1 g9-p1")
    assert links_of(with_related(TREATS, [pathways, BINDS]), "pathways") == ["g2-p1", "g9-p1"]
    with pytest.raises(InputError, match=r"pathways connects to nothing.*'g2' to 'p1'.*'d1'"):
        with_related(TREATS, [pathways])
    stray = network("stray", "a b", "q1-r1", triples=True)
    assert (
        "Left out stray, which connects to nothing." in with_related(TREATS, [BINDS, stray]).notes
    )


@pytest.mark.parametrize("options", [{"bipartite": True}, {"directed": True}, {"bipartite": False}])
def test_repeats_of_the_networks_links_are_dropped_in_either_direction(options):
    graph = read_graph(table("source target", "a-b b-c c-d"), **options)
    graph = with_related(graph, [network("copy", "source target", "a-b c-b d-c a-d")])
    assert links_of(graph, "copy") == ["a-d"]
    assert "copy: Dropped 3 of 4 rows for repeating" in " ".join(graph.notes)


@pytest.mark.parametrize(
    ("graph", "headers"),
    [
        (NUMBERED, ["drug gene"]),
        (NUMBERED, ["source target"]),
        (read_graph(table("source target", "1-2 2-3")), ["source target"]),
        (TREATS, ["drug gene", "disease symptom"]),
    ],
)
def test_numbers_that_may_be_of_two_kinds_are_asked_about(graph, headers):
    first = ["d1", "x1"] if graph is TREATS else ["1"]
    networks = [network("n", h, f"{u}-1 {u}-2") for h, u in zip(headers, first, strict=True)]
    with pytest.raises(InputError, match=r"1 is an id in both .* --kinds"):
        with_related(graph, networks)


def test_named_kinds_keep_numbers_apart():
    binds = network("binds", "source target", "1-1 3-2", kinds=("drugs", "gene"))
    graph = with_related(NUMBERED, [binds, network("associates", "disease_id gene_id", "2-2")])
    assert graph.ids.tolist() == ["1", "2", "3", "1", "2"]
    edges = [one.edges.tolist() for one in graph.related.relations]
    assert edges == [[[0, 5], [2, 6]], [[4, 6]]]


def test_numbers_join_under_one_heading_or_when_they_agree_beyond_chance():
    one, other = network("a", "drug gene", "d1-7 d2-8"), network("b", "disease Gene_ID", "x1-7")
    assert with_related(TREATS, [one, other]).related.ids.tolist() == ["7", "8"]
    genes = np.random.default_rng(0).choice(10**5, 50, replace=False)
    one = network("a", "drug entrez", " ".join(f"d1-{gene}" for gene in genes))
    other = network("b", "disease gene", " ".join(f"x1-{gene}" for gene in genes))
    assert len(with_related(TREATS, [one, other]).related.ids) == 50


def test_later_related_links_are_hidden_with_later_events():
    graph = read_graph(table("a b year", "u-v-2001 v-w-2002 w-x-2003"), time="year")
    graph = with_related(graph, [network("r", "a b year", "u-1g-2003 u-1g-2001 v-1g-2003", "year")])
    assert links_of(graph.with_events(graph.events.time < graph.events.time[-1]), "r") == ["u-1g"]


def test_related_networks_are_stored_whole():
    weighed = network("w", "a b weight", "d1-g1-2 d1-g1-3 d2-g1-1 d2-g2-0", directed=True)
    graph = with_related(TREATS, [BINDS, weighed], "treats")
    graph = replace(graph, related=replace(graph.related, metapaths=np.array([[2, 2, 0]])))
    loaded = graph_from_arrays(graph_to_arrays(graph))
    assert connections(loaded) == connections(graph) and loaded.related.target == "treats"
    assert loaded.related.metapaths.tolist() == [[2, 2, 0]]
    assert loaded.related.relations[1].weights.tolist() == [3, 1]
    assert loaded.related.relations[1].directed


def test_renumbering_keeps_each_related_link():
    graph = with_related(TREATS, [BINDS])
    grown = read_graph(graph, nodes=table("drug mass", "d0-1 d1-2 d2-4"))
    assert grown.n_nodes == graph.n_nodes + 1
    assert links_of(grown, "binds") == links_of(graph, "binds")


def test_kinds_that_name_no_side_are_given_as_the_cause():
    teams = network("teams", "a b", "1-t1", kinds=("member", "team"))
    with pytest.raises(InputError, match="call the network's own nodes drug or disease"):
        with_related(NUMBERED, [teams])


def test_a_column_of_another_named_kind_adds_no_nodes():
    causes = network("causes", "a b", "d1-x1 d2-x9", kinds=("drug", "effect"))
    assert with_related(TREATS, [causes]).ids.tolist() == TREATS.ids.tolist()
