import json
import os
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pulink import InputError
from pulink.archive import read_archive, write_archive
from pulink.reporting import folder as module
from pulink.reporting.folder import ResultFolder
from pulink.reporting.record import run_record

FILES = {"links.csv": "a,b\n", "report.html": b"<p>"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.path.iterdir()}


@pytest.fixture
def folder(tmp_path):
    folder = ResultFolder(tmp_path / "out", list(FILES))
    folder.check()
    assert not folder.path.exists()
    folder.write({"interval": (0.1, 2), "name": "Zürich"}, FILES)
    return folder


def test_a_run_replaces_an_earlier_one(folder):
    (folder.path / "report.html").unlink()
    folder.write({"seed": 1}, FILES | {"links.csv": "c,d\n"})
    assert contents(folder)["links.csv"] == b"c,d\n" and len(contents(folder)) == 3
    assert json.loads(contents(folder)["summary.json"])["seed"] == 1


@pytest.mark.parametrize("name", [*FILES, "summary.json"])
@pytest.mark.parametrize("text", [None, "mine", "[1]", '{"files": 3}'])
def test_an_edited_or_foreign_file_is_kept(folder, name, text):
    path = folder.path / name
    path.write_text(text or path.read_text().replace("a", "A").replace("<p>", "<P>"))
    before = contents(folder)
    with pytest.raises(InputError, match="not replaced"):
        folder.write({}, FILES)
    assert contents(folder) == before


def test_an_input_is_kept_under_any_name(folder, tmp_path):
    os.link(folder.path / "links.csv", tmp_path / "pairs.csv")
    with pytest.raises(InputError, match="would replace the input"):
        replace(folder, inputs=[tmp_path / "pairs.csv"]).check()


def test_another_commands_results_are_kept(folder):
    with pytest.raises(InputError, match="not written by this command"):
        replace(folder, names=["recommendations.csv", "report.html"]).check()


@pytest.mark.parametrize("state", ["as written", "edited", "an input"])
def test_a_file_that_is_no_longer_asked_for_goes_if_it_is_ours(folder, state):
    path = folder.path / "links.csv"
    if state == "edited":
        path.write_text("mine")
    inputs = [path] if state == "an input" else []
    ResultFolder(folder.path, ["report.html"], inputs, ["links.csv"]).write({}, FILES)
    assert path.exists() == (state != "as written")


def test_a_full_disk_leaves_earlier_results_whole(folder, monkeypatch):
    def write_bytes(path, data, write=Path.write_bytes):
        if path.name.endswith("summary.json"):
            raise OSError("No space left on device")
        write(path, data)

    before = contents(folder)
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(OSError, match="No space"):
        folder.write({}, dict.fromkeys(FILES, "new"))
    assert contents(folder) == before


def test_a_kill_at_any_step_leaves_one_runs_files_and_the_rerun_goes_on(folder, monkeypatch):
    """A copy of the folder before each rename and removal is what a kill there would leave."""

    def copying(step):
        def after_a_copy(*arguments, **options):
            left.append(shutil.copytree(folder.path, folder.path.with_name(str(len(left)))))
            return step(*arguments, **options)

        return after_a_copy

    left = []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying(Path.replace))
        patch.setattr(Path, "unlink", copying(Path.unlink))
        folder.write({}, dict.fromkeys(FILES, "new"))
    assert len(left) > 5
    for path in left:
        files = contents(killed := replace(folder, path=path))
        assert len({files[name] == b"new" for name in FILES if name in files}) <= 1
        killed.write({}, dict.fromkeys(FILES, "new"))
        assert contents(killed) == contents(folder)


def test_a_model_is_replaced_only_with_the_results(folder, tmp_path):
    def run(seed):
        folder.write({}, FILES, lambda path: write_archive(path, "Model", {"seed": seed}, {}))

    folder = replace(folder, model=tmp_path / "model")
    run(1)
    (folder.path / "links.csv").write_text("edited while the run went on")
    with pytest.raises(InputError, match="not replaced"):
        run(2)
    assert read_archive(folder.model, "Model")[0]["seed"] == 1
    (folder.path / "links.csv").unlink()
    run(3)
    assert read_archive(folder.model, "Model")[0]["seed"] == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "out"]


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    def refuse(dir):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(module, "TemporaryFile", refuse)  # root may write whatever the mode
    with pytest.raises(InputError, match=rf"cannot write in {tmp_path} \(Permission denied"):
        ResultFolder(tmp_path / "new" / "out", list(FILES)).check()


def test_the_record_holds_a_command_to_paste_and_no_folder(tmp_path):
    (file := tmp_path / "my net.csv").write_text("abc")
    options = {"seed": 3, "for_": ["a b", "$x"], "header": False, "top": None, "columns": (1, "to")}
    record = run_record("predict", file, options)
    assert record["command"] == (
        "pulink predict 'my net.csv' --columns 1,to --for 'a b' --for '$x' --no-header --seed 3 "
        "-o results"
    )
    assert record["inputs"][0]["sha256"].startswith("ba7816bf8f01cfea")  # the standard's "abc"
    assert str(tmp_path) not in str(record)


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["2023/edges.csv", "2024/edges.csv"], ["2023/edges.csv", "2024/edges.csv"]),
        (["edges.csv", "new/edges.csv"], ["edges.csv", "new/edges.csv"]),
        (["a/1/raw/e.csv", "b/2/raw/e.csv"], ["1/raw/e.csv", "2/raw/e.csv"]),
        (["a/edges.csv", "b/../a/edges.csv"], ["edges.csv", "edges.csv"]),
        (["a/-old.csv", "b/new.csv"], ["./-old.csv", "new.csv"]),
    ],
)
def test_files_that_differ_have_different_names_in_the_record(tmp_path, paths, names):
    first, later = (tmp_path / path for path in paths)
    record = run_record("predict", first, {"later": later, "seed": 0})
    assert record["command"] == "pulink predict {} --later {} --seed 0 -o results".format(*names)
    assert [entry["file"] for entry in record["inputs"]] == names


def test_a_file_with_options_of_its_own_is_one_word_and_an_input(tmp_path):
    related = [tmp_path / "a.csv", {"path": tmp_path / "b c.csv", "kinds": ["drug", "gene"]}]
    record = run_record("predict", tmp_path / "net.csv", {"related": related, "seed": 0})
    assert shlex.split(record["command"])[3:7] == [
        *("--related", "a.csv", "--related", "'b c.csv' --kinds drug,gene")
    ]
    assert [entry["file"] for entry in record["inputs"]] == ["net.csv", "a.csv", "b c.csv"]
