import numpy as np
import pytest
from scipy import sparse

from pulink.graph.data import Attribute, Events, Similarity
from pulink.graph.graph import Graph
from pulink.graph.store import load_graph, save_graph

IDS = np.array(["1", "é", "<b>", "a\nb"], object)
EDGES = np.array([[0, 2], [1, 2], [1, 3]])
WORDS = sparse.csr_array(np.array([[0, 2, 0], [1, 0, 0], [0, 0, 0], [1, 1, 0]], np.float32))
FULL = Graph(
    IDS,
    EDGES,
    notes=("A note.",),
    directed=True,
    non_links=np.array([[3, 0]]),
    weights=np.array([3.0, 1, 1]),
    events=Events(np.array([0, 1, 0, 2]), np.arange(4.0), np.array([1.0, 1, 2, 1]), dated=True),
    attributes=(
        Attribute("age", "numbers", np.array([[1], [np.nan], [3], [4]])),
        Attribute("text", "words", WORDS),
    ),
    similarities=(Similarity("chemistry", sparse.csr_array(1 - np.eye(4))),),
    labels=np.array(["One", "", "Bold", "Two lines"], object),
    end_names=("from", "to"),
)


def plain(value):
    if isinstance(value, Attribute | Similarity):
        return plain(tuple(vars(value).values()))
    if isinstance(value, tuple):
        return [type(value), *map(plain, value)]
    if sparse.issparse(value):
        return ["sparse", plain(value.toarray())]
    return (value.dtype, value.shape, str(value.tolist())) if hasattr(value, "dtype") else value


@pytest.mark.parametrize("graph", [FULL, Graph(IDS, EDGES, n_left=2)])
def test_every_field_comes_back(graph, tmp_path):
    save_graph(graph, tmp_path / "graph.npz")
    loaded = load_graph(tmp_path / "graph.npz")
    for field in Graph.__dataclass_fields__:
        assert plain(getattr(loaded, field)) == plain(getattr(graph, field)), field
