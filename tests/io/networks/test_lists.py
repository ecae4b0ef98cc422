import itertools
import random
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph

RNG = random.Random(0)
NAMES = [f"{first} {last}" for first in ("Ann", "Bo", "Cy") for last in ("Li", "Ray", "Ode", "Wu")]
PAPERS = [RNG.sample(NAMES, RNG.randint(1, 4)) for _ in range(30)]
FRAME = pd.DataFrame({"doi": [f"10.1/{i}" for i in range(30)], "authors": PAPERS})
COAUTHORS = Counter(frozenset(two) for p in PAPERS for two in itertools.combinations(p, 2))


def weighted(graph):
    return dict(zip(map(frozenset, graph.ids[graph.edges]), graph.weights, strict=True))


@pytest.mark.parametrize("mark", [";", "; ", "|", ", ", " and ", "/"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_column_of_lists_links_to_another_or_within_itself(read, mark, separator):
    frame = FRAME.assign(authors=FRAME.authors.str.join(mark))
    text, split = frame.to_csv(index=False, sep=separator), mark if "a" in mark else mark.strip()
    with pytest.raises(InputError, match="may be a list"):
        read(text)
    graph = read(text, split=split, bipartite=True)
    assert set(map(tuple, graph.ids[graph.edges])) == set(
        FRAME.explode("authors").itertuples(index=False)
    )
    assert weighted(read(text, columns="authors", split=split)) == COAUTHORS
    for header in (True, False):
        alone = read(frame.authors.to_csv(index=False, sep=separator, header=header), split=split)
        assert (weighted(alone), alone.n_nodes) == (COAUTHORS, len(NAMES))


def test_typed_and_printed_lists(read):
    assert weighted(read_graph(FRAME, columns="authors")) == COAUTHORS
    assert weighted(read(FRAME.to_parquet(), "e.parquet", columns="authors")) == COAUTHORS
    assert weighted(read(FRAME.to_csv(), columns="authors", split=",")) == COAUTHORS


def test_neighbour_lists(read, links):
    network = nx.les_miserables_graph()
    frame = pd.DataFrame(nx.to_dict_of_lists(network).items(), columns=["node", "friends"])
    text = "".join(f"{node}\t{','.join(network[node])}\n" for node in network)
    assert links(read_graph(frame)) == links(read(text, split=",")) == links(read_graph(network))


def test_a_pair_has_the_time_of_its_row(read):
    graph = read("year,who\n2001,a;b\n2002,c;b;a\n2003,d;a;a\n", columns=2, split=";", time=1)
    assert graph.first_times.tolist() == [2001, 2002, 2003, 2002]


def test_a_title_with_the_mark_stays_whole(read):
    text = "title\tauthors\nOn x, briefly\ta,b\nOn y\tb,c,a\n"
    assert read(text, split=",", bipartite=True).n_left == 2


def test_limits(read, monkeypatch):
    with pytest.raises(InputError, match="takes two columns"):
        read("a,b\nb,c\n", columns=1)
    monkeypatch.setattr("pulink.io.networks.lists.MAX_PAIRS", 5)
    with pytest.raises(InputError, match="line 2: the lists give 7 pairs"):
        read("a;b\na;b;c;d\n", split=";")
