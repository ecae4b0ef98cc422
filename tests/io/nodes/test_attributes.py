import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data

N = 40
RING = read_graph(pd.DataFrame([(f"n{i:02}", f"n{(i + 1) % N:02}") for i in range(N)]))


def column(cells, name="x"):
    frame = pd.DataFrame({"id": RING.ids, name: [cells[i % len(cells)] for i in range(N)]})
    return with_node_data(RING, nodes=frame)


@pytest.mark.parametrize(
    ("cells", "name", "kind", "rows"),
    [
        (["$1,200.50", "$3"], "price", "numbers", [[1200.5], [3]]),
        (["1,200,000", "3,000"], "size", "numbers", [[1.2e6], [3000]]),
        ([7, 3], "class", "category", [[0, 1], [1, 0]]),
        ([True, False], "old", "numbers", [[1], [0]]),
        (["Red.", "blue", "RED"], "colour", "category", [[0, 1], [1, 0]]),
        (["Aa", "AA"], "genotype", "category", [[0, 1], [1, 0]]),
        (["x", ""], "flag", "category", [[1], [0]]),
        (["b|a", "c", "c|a"], "genres", "category", [[1, 1, 0], [0, 0, 1]]),
        ([["b", "a"], ["c"]], "tags", "category", [[1, 1, 0], [0, 0, 1]]),
        ([[7, 3], [3, 9]], "tags", "category", [[1, 1, 0], [1, 0, 1]]),
        ([["a|b, c"], []], "tags", "category", [[1], [0]]),
        ([[0, 1, 0], [1, 1, 0]], "bits", "vector", [[0, 1, 0], [1, 1, 0]]),
        (["[0, 1, 0]", "[]"], "bits", "vector", [[0, 1, 0], [np.nan] * 3]),
        ([np.eye(9)[0], None], "bag", "words", [np.eye(9)[0], np.zeros(9)]),
        ([[b"a"], [b"\xff", b"a"]], "keys", "category", [[1, 0], [1, 1]]),
        (["1970-01-02", "1970-01-03"], "born", "numbers", [[86400], [172800]]),
        ([np.array([0.5, -1]), None], "v", "vector", [[0.5, -1], [np.nan, np.nan]]),
        (["[0.5, -1]", "[2, 3]"], "v", "vector", [[0.5, -1], [2, 3]]),
        (
            [f"The {'Cat, the cat' if i % 2 else 'dog'} w{i}" for i in range(N)],
            "title",
            "words",
            [[0, 1], [2, 0]],
        ),
    ],
)
def test_kinds_of_column(dense, cells, name, kind, rows):
    (attribute,) = column(cells, name).attributes
    assert (attribute.name, attribute.kind) == (name, kind)
    np.testing.assert_array_equal(dense(attribute)[:2], rows)


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        ([f"DB-{i * 7}" for i in range(N)], "accession"),
        ([i**5 for i in range(N)], "facebook_id"),
        (list(range(N, 0, -1)), "row"),
        (["same"], "origin"),
        ([None], "blank"),
        ([[0.5, 1.5], [0.5, 1.5, 2.5]], "ragged"),
        ([f"sp|P{i}|GENE{i}" for i in range(N)], "entry"),
        (["01/02/2024", "03/04/2024"], "since"),
    ],
)
def test_columns_that_carry_nothing(cells, name):
    graph = column(cells, name)
    assert not graph.attributes and f"{name} = ignored (" in " ".join(graph.notes)


def test_many_columns_form_groups(dense):
    rng = np.random.default_rng(0)
    counts, vectors = rng.poisson(0.2, (N, 50)), rng.normal(size=(N, 12))
    frame = pd.concat(
        [
            pd.DataFrame({"people": rng.integers(1e6, size=N)}),
            pd.DataFrame(
                counts, columns=[f"w{chr(97 + i // 9)}{chr(97 + i % 9)}" for i in range(50)]
            ),
            pd.DataFrame(vectors).add_prefix("dim"),
        ],
        axis=1,
    )
    graph = with_node_data(RING, nodes=frame.set_axis(RING.ids).sample(frac=1, random_state=0))
    assert [a.kind for a in graph.attributes] == ["numbers", "words", "vector"]
    np.testing.assert_allclose(np.hstack([dense(a) for a in graph.attributes]), frame, rtol=1e-6)


@pytest.mark.parametrize("mark", ["|", ";", "; ", ",", ", "])
def test_lists_whose_items_seldom_recur(dense, mark):
    cells = [mark.join(f"g{4 * i + k}" for k in range(5)) for i in range(N)]
    (targets,) = column(cells).attributes
    shared = dense(targets) @ dense(targets).T
    assert targets.kind == "category" and shared[0, :3].tolist() == [5, 1, 0]


@pytest.mark.parametrize("kind", [pa.list_(pa.float32()), pa.list_(pa.float32(), 1024)])
def test_a_parquet_file_keeps_its_vectors(tmp_path, kind):
    vectors = np.random.default_rng(0).normal(size=(N, 1024)).astype(np.float32)
    table = pa.table({"id": RING.ids[::-1], "v": pa.array(list(vectors[::-1]), kind)})
    pq.write_table(table, path := tmp_path / "nodes.parquet")
    (vector,) = with_node_data(RING, nodes=path).attributes
    np.testing.assert_array_equal(vector.values, vectors)
