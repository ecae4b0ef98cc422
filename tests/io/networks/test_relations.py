import json

import pytest
from click.testing import CliRunner

from pulink.cli import main
from pulink.config.network import Network
from pulink.errors import InputError
from pulink.io.networks.sources import load_network

TREATS = [(f"d{i}", f"s{i % 3}") for i in range(6)]
BINDS = [(f"d{i}", f"g{i % 2}") for i in range(6)]
TRIPLES = "".join(
    f"{u}\t{name}\t{v}\n" for name, rows in (("treats", TREATS), ("binds", BINDS)) for u, v in rows
)


@pytest.mark.parametrize(("name", "relation"), [("e.tsv", 2), ("e.sif", None)])
def test_one_relation_is_the_network_and_the_others_are_evidence(read, links, name, relation):
    graph = read(TRIPLES, name, relation=relation, target="Treats")
    assert (links(graph), graph.n_left, graph.n_nodes) == (set(map("-".join, TREATS)), 6, 9)
    assert [(one.name, len(one.edges)) for one in graph.related.relations] == [("binds", 6)]
    assert graph.read_with == {"where": ["2=Treats"]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relation": 2}, r"--target .*treats \(6 rows\)"),
        ({"relation": 2, "target": "cures"}, "no relation 'cures'"),
        ({"columns": (1, 3), "target": "treats"}, "needs --relation"),
    ],
)
def test_an_unclear_target(read, options, message):
    with pytest.raises(InputError, match=message):
        read(TRIPLES, **options)


def test_a_related_file_has_its_own_options(tmp_path):
    (path := tmp_path / "treats.csv").write_text("\n".join(map(",".join, TREATS)))
    (other := tmp_path / "all links.tsv").write_text(TRIPLES)

    def inspect(related):
        return CliRunner().invoke(main, ["inspect", str(path), "--json", "--related", related])

    assert "--columns 1,3\nThis file's options go with it" in inspect(str(other)).stderr
    assert "--colums" in inspect(f"'{other}' --colums 1,3").stderr
    shown = json.loads(inspect(f"'{other}' --columns 1,3 --where 2=binds --name binds").stdout)
    assert [(one["name"], one["links"]) for one in shown["related"]] == [("binds", 6)]

    related = {"source": "all", "columns": [1, 3], "where": {2: "binds"}}
    graph = load_network([path, other], Network(path=str(path), related=related).reading())
    assert [(one.name, len(one.edges)) for one in graph.related.relations] == [("all links", 6)]
