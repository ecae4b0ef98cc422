import networkx as nx
import pytest

from pulink import LinkPredictor


@pytest.fixture(scope="session")
def novel():
    return nx.les_miserables_graph()


@pytest.fixture(scope="session")
def model(novel):
    return LinkPredictor().fit(novel)
