import hashlib
import json
import shlex
import shutil

import networkx as nx
import pandas as pd
import pytest

from pulink.predictor.report import outputs


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".pulink"}


def summary_of(folder):
    return json.loads((folder / "summary.json").read_bytes())


def test_outputs_keep_ids_as_text(results, odd_ids):
    exact = pd.read_parquet(results / "links.parquet")
    assert list(exact.columns[:5]) == ["rank", "source", "target", "score", "probability"]
    assert len(exact) == 1000 and set(odd_ids) <= {*exact["source"], *exact["target"]}
    cells = pd.read_csv(results / "links.csv", dtype=str, keep_default_na=False).to_numpy()
    assert "'=1+1" in cells and "=1+1" not in cells
    page = (results / "report.html").read_text(encoding="utf-8")
    assert "<script>alert" not in page and "&lt;script&gt;" in page and "://" not in page


def test_no_probability_or_its_plot_without_a_basis(results):
    assert pd.read_csv(results / "links.csv")["probability"].isna().all()
    assert summary_of(results)["estimated_missing"] is None
    assert "Probability given" not in (results / "report.html").read_text(encoding="utf-8")


def test_the_recorded_command_gives_the_same_files_on_more_cores(
    pulink, club, results, tmp_path, monkeypatch
):
    run = summary_of(results)["run"]
    assert run["inputs"] == [
        {"file": "club.csv", "sha256": hashlib.sha256(club.read_bytes()).hexdigest()}
    ]
    monkeypatch.chdir(tmp_path)
    shutil.copy(club, tmp_path)
    assert pulink(*shlex.split(run["command"])[1:], "--cores", 3).exit_code == 0
    assert contents(tmp_path / "results") == contents(results)


def test_graphml_holds_the_known_and_the_predicted_links(club, results):
    edges = nx.to_pandas_edgelist(nx.read_graphml(results / "network.graphml"))
    known, links = pd.read_csv(club, dtype=str, na_filter=False), results / "links.parquet"

    def by_pair(table, column):
        return dict(
            zip(map(frozenset, table[["source", "target"]].to_numpy()), table[column], strict=True)
        )

    assert by_pair(edges.query("kind == 'known'"), "kind").keys() == by_pair(known, "source").keys()
    scores = by_pair(edges.query("kind == 'predicted'"), "score")
    assert scores == pytest.approx(by_pair(pd.read_parquet(links), "score"))


def test_sides_that_share_ids_stay_apart_in_every_output(pulink, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(user, item) for user in range(8) for item in range(9) if (user + item) % 3]
    pd.DataFrame(rows, columns=["user", "item"]).to_csv("likes.csv", index=False)
    pd.DataFrame({"item": range(9), "title": list("ABCDEFGHI")}).to_csv("items.csv", index=False)
    command = shlex.split("predict likes.csv --bipartite --nodes items.csv --label title -o out")
    assert "--side user or --side item" in pulink(*command, "--for", 1).output
    assert pulink(*command, "--for", 1, "--side", "item", "--graphml").exit_code == 0
    links = pd.read_csv("out/links.csv")
    assert sorted(links["target"]) == [2, 5] and links["target_label"].isna().all()
    assert set(links["source_label"]) == {"B"} and set(links["source_side"]) == {"item"}
    network = nx.read_graphml("out/network.graphml")
    assert network.nodes["item:1"] == {"name": "1", "label": "B", "side": "item"}
    assert network.edges["item:1", "user:2"]["kind"] == "predicted"
    assert "B (1)" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_a_failed_run_leaves_earlier_output_whole(pulink, results, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    shutil.copytree(results, out := tmp_path / "out")
    (ring := tmp_path / "ring.csv").write_text("a,b\nb,c\nc,d\nd,e\ne,a\n")
    monkeypatch.setattr(outputs, "render_report", full_disk)
    run = pulink("predict", ring, "-o", out)
    assert run.exit_code == 1 and "No space left" in run.output
    assert contents(out) == contents(results)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o out --pairs out/links.csv", "would replace the input"),
        ("-o out --nodes out/links.csv", "would replace the input"),
        ("-o .", "report.html was not written by this command"),
        ("-o club.csv/out", "cannot write in"),
        ("-o new --save club.csv", "would replace the input"),
        ("-o new --save report.html", "is not a saved model"),
        ("-o new --save new/links.csv", "save the model under another name"),
        ("-o new --save new", "save the model under another name"),
        ("-o new --pairs short.csv", "line 3"),
        ("-o new --pairs short.csv --top 5", "drop --top"),
        ("-o new --later club.csv", "no new link"),
        ("-o new --tested short.csv", "short.csv"),
        ("-o new --for Zurich", "Zürich"),
        ("-o new --for n9 --per-node 3", "as --top"),
        ("-o new --side left", "--side goes with"),
        ("-o new --per-node 3 --side left", "--bipartite"),
        ("-o new --missing-share 30", "between 0 and 1"),
        ("-o new --missing-share nan", "between 0 and 1"),
    ],
)
def test_a_mistake_stops_the_run_before_the_fit(
    pulink, club, results, tmp_path, monkeypatch, options, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("pulink.predictor.model.train")
    shutil.copy(club, tmp_path)
    shutil.copytree(results, "out")
    (tmp_path / "report.html").write_text("mine")
    (tmp_path / "short.csv").write_text("n20,n9\nn21,n9\nn22\n")
    run = pulink("predict", "club.csv", *options.split())
    assert run.exit_code in (1, 2) and message in run.output
    assert not (tmp_path / "new").exists()


def test_test_results_give_probabilities_and_their_plot(pulink, club, results, tmp_path):
    tested = pd.read_parquet(results / "links.parquet")[::25][["source", "target"]]
    tested.assign(result=8 * ["hit"] + 16 * ["hit", "no"]).to_csv(tmp_path / "lab.csv", index=False)
    assert pulink("predict", club, "--tested", tmp_path / "lab.csv", "-o", tmp_path).exit_code == 0
    links = pd.read_parquet(tmp_path / "links.parquet")
    assert links["probability"].between(0, 1).all() and links.merge(tested).empty
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Of the 40 pairs that you tested, 24 were" in page and "Probability given" in page


def test_data_that_was_set_aside_is_not_claimed_as_used(pulink, club, tmp_path):
    links = pd.read_csv(club, dtype=str, na_filter=False).sample(frac=1, random_state=0)
    links.assign(day=range(len(links))).to_csv(noisy := tmp_path / "noisy.csv", index=False)
    run = pulink("predict", noisy, "--time", "day", "--missing-share", 0.2, "-o", tmp_path)
    assert summary_of(tmp_path)["ignored_data"] == ["time"]
    assert "does not use time" in run.output and "went missing at random" in run.output
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "The model did not use time" in page and "further data" not in page
    assert "The check on the last period could not be made" in page
