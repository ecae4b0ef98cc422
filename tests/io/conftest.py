import pytest

from pulink.io.networks.read import read_graph


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file of the given name."""

    def read(content, name="edges.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_graph(path, **options)

    return read


@pytest.fixture
def links():
    """A graph's edges as a set of 'a-b', each with its ids in alphabetical order."""
    return lambda graph: {"-".join(sorted(pair)) for pair in graph.ids[graph.edges]}
