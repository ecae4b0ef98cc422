import zipfile

import numpy as np
import pytest

from pulink import archive
from pulink.archive import read_archive, saved_estimator, write_archive
from pulink.errors import InputError

SECTIONS = {"graph": {"edges": np.eye(3, dtype=int)}, "fitted": {"cuts": np.arange(500.0)}}


@pytest.fixture
def saved(tmp_path):
    write_archive(tmp_path / "model", "Model", {"seed": 3}, SECTIONS)
    return tmp_path / "model"


def is_whole(path):
    header, sections = read_archive(path, "Model")
    np.testing.assert_equal(sections, SECTIONS)
    return header["seed"] == 3


def test_a_model_comes_back_whole(saved):
    assert is_whole(saved) and list(saved.parent.iterdir()) == [saved]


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
            assert is_whole(saved)  # a date in the archive changed
        except InputError:
            refused += 1
    assert refused > 0.7 * len(cut + flipped)


def test_a_newer_format_is_named(saved, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(archive, "FORMAT", 3)
        write_archive(saved, "Model", {}, {})
    with pytest.raises(InputError, match=r"stored format 3.*Upgrade"):
        saved_estimator(saved)


def test_another_estimators_file_is_named(saved):
    with pytest.raises(InputError, match=r"Use Model\.load"):
        read_archive(saved, "LinkPredictor")


def test_other_files_are_neither_loaded_nor_replaced(tmp_path):
    (edges := tmp_path / "edges.csv").write_text("a,b\n")
    np.savez(arrays := tmp_path / "arrays.npz", x=np.arange(3))
    for path in (edges, arrays):
        with pytest.raises(InputError, match="not a model"):
            read_archive(path, "Model")
        with pytest.raises(InputError, match="exists and is not a saved model"):
            write_archive(path, "Model", {}, SECTIONS)
    assert edges.read_text() == "a,b\n"
    with pytest.raises(InputError, match="cannot read"):
        read_archive(tmp_path / "absent", "Model")


def test_no_pickle_is_written_or_read(saved):
    with pytest.raises(ValueError, match="pickle"):
        write_archive(saved, "Model", {}, {"fitted": {"x": np.array([None])}})
    assert is_whole(saved)
    with np.load(saved) as arrays:
        members = {**arrays, "fitted/cuts": np.array([None])}
    with saved.open("wb") as file:
        np.savez(file, **members)
    assert zipfile.ZipFile(saved).testzip() is None
    with pytest.raises(InputError, match="damaged"):
        read_archive(saved, "Model")
