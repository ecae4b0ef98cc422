"""One run of `pulink predict` on a club whose members have awkward ids, for tests to share."""

import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner

from pulink.cli import main

ODD_IDS = [
    *("=1+1", "<script>alert(1)</script>", "N.A", "001", "1", "Zürich", "Smith, J."),
    "'\"><img src=x onerror=alert(2)>",
]


@pytest.fixture(scope="session")
def pulink():
    return lambda *words: CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="session")
def odd_ids():
    return ODD_IDS


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    graph = nx.convert_node_labels_to_integers(
        nx.les_miserables_graph(), ordering="decreasing degree"
    )
    names = [*ODD_IDS, *(f"n{i}" for i in range(len(ODD_IDS), len(graph)))]
    edges = pd.DataFrame([(names[u], names[v]) for u, v in graph.edges], None, ["source", "target"])
    edges.to_csv(path := tmp_path_factory.mktemp("club") / "club.csv", index=False)
    return path


@pytest.fixture(scope="session")
def results(pulink, club):
    folder = club.with_name("results")
    run = pulink(
        "predict", club, "-o", folder, "--graphml", "--save", folder / "club.pulink", "--cores", 1
    )
    assert run.exit_code == 0, run.output
    return folder
