import zipfile
from pathlib import Path

import numpy as np
import pytest

from pulink import LinkPredictor
from pulink.digest import PACKAGE
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.store import graph_to_arrays
from pulink.predictor import persistence
from pulink.predictor.persistence import Stored, load_model, save_model

GRAPH = Graph(np.array(list("abc"), object), np.array([[0, 1], [1, 2]]), weights=np.array([1.0, 2]))
TESTED = np.array([[0, 2]]), np.array([True])
MODEL = Stored(GRAPH, {"random_state": 3}, TESTED, {"trees.cuts": np.arange(5.0)})


@pytest.fixture
def saved(tmp_path):
    save_model(MODEL, tmp_path / "model")
    return tmp_path / "model"


def contents(model):
    arrays = [*graph_to_arrays(model.graph).values(), *model.tested, *model.fitted.values()]
    return model.settings, list(model.fitted), [array.tolist() for array in arrays]


def test_a_model_comes_back_whole(saved):
    assert contents(load_model(saved)) == contents(MODEL)
    assert list(saved.parent.iterdir()) == [saved]


def test_what_other_code_fitted_is_dropped(saved, monkeypatch):
    monkeypatch.setattr(persistence, "engine_digest", lambda: "another")
    model = load_model(saved)
    assert model.fitted is None and model.graph.weights.tolist() == [1, 2]


def test_the_digest_covers_all_that_the_engine_imports():
    covered = {file for pattern in persistence._ENGINE for file in PACKAGE.glob(pattern)}
    engine = [PACKAGE / "predictor/ranking/ranker.py", *PACKAGE.glob("predictor/features/*.py")]
    lines = [line for file in engine for line in file.read_text().splitlines()]
    used = {line.split()[1].split(".")[1] for line in lines if line.startswith("from pulink.")}
    assert used <= {file.relative_to(PACKAGE).parts[0].removesuffix(".py") for file in covered}


def test_no_damage_goes_unnoticed(saved):
    whole = saved.read_bytes()
    cut = [whole[:end] for end in range(0, len(whole), 97)]
    flipped = [
        whole[:i] + bytes([whole[i] ^ 21]) + whole[i + 1 :] for i in range(0, len(whole), 17)
    ]
    refused = 0
    for data in cut + flipped:
        saved.write_bytes(data)
        try:
            assert contents(load_model(saved)) == contents(MODEL)  # a date in the archive changed
        except InputError:
            refused += 1
    assert refused > 0.7 * len(cut + flipped)


def test_a_newer_format_is_named(saved, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(persistence, "FORMAT", 2)
        save_model(MODEL, saved)
    with pytest.raises(InputError, match=r"stored format 2.*Upgrade"):
        load_model(saved)


def test_other_files_are_neither_loaded_nor_replaced(tmp_path):
    (edges := tmp_path / "edges.csv").write_text("a,b\n")
    np.savez(arrays := tmp_path / "arrays.npz", x=np.arange(3))
    for path in (edges, arrays):
        with pytest.raises(InputError, match="not a model"):
            load_model(path)
        with pytest.raises(InputError, match="exists and is not a saved model"):
            save_model(MODEL, path)
    assert edges.read_text() == "a,b\n"
    with pytest.raises(InputError, match="cannot read"):
        load_model(tmp_path / "absent")


def test_no_pickle_is_written_or_read(saved):
    with pytest.raises(ValueError, match="pickle"):
        save_model(MODEL._replace(fitted={"x": np.array([None])}), saved)
    assert contents(load_model(saved)) == contents(MODEL)
    with np.load(saved) as archive:
        members = {**archive, "fitted/trees.cuts": np.array([None])}
    with saved.open("wb") as file:
        np.savez(file, **members)
    assert zipfile.ZipFile(saved).testzip() is None
    with pytest.raises(InputError, match="damaged"):
        load_model(saved)


def test_a_file_of_format_1_is_read_and_fitted_again():
    """Of generated data: four teams that mostly write among themselves, and two newcomers."""
    model = LinkPredictor.load(Path(__file__).with_name("format-1.pulink"))
    graph, (pairs, positive) = model.graph_, model.tested_
    assert (graph.n_nodes, len(graph.edges), len(graph.non_links)) == (50, 289, 5)
    assert graph.directed and graph.end_names == ("sender", "receiver")
    assert graph.events.dated and len(graph.events.time) == 329 and graph.weights.sum() == 648
    assert [a.kind for a in graph.attributes] == ["words", "category", "numbers", "vector"]
    assert graph.similarities[0].values.nnz == 92 and graph.labels[0] == "cedar oak №0"
    assert model.random_state == 7 and (len(pairs), positive.sum()) == (40, 15)
    teammate, stranger = model.score_links([("n48", "n00"), ("n48", "n01")])["score"]
    assert teammate > stranger
