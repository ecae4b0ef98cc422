import json

import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner

from pulink.cli import main
from pulink.predictor import outputs, validation

ODD_IDS = ["=1+1", "<script>alert(1)</script>", "NA", "001", "1", "Zürich", "Smith, J."]


def predict(*arguments):
    return CliRunner().invoke(main, ["predict", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def one_validation_round(monkeypatch):
    monkeypatch.setattr(validation, "ENOUGH_EDGES", 1)


@pytest.fixture
def network(tmp_path):
    names = [*ODD_IDS, *(f"n{i}" for i in range(len(ODD_IDS), 34))]
    edges = [(names[u], names[v]) for u, v in nx.karate_club_graph().edges]
    pd.DataFrame(edges, columns=["source", "target"]).to_csv(tmp_path / "club.csv", index=False)
    return tmp_path / "club.csv"


def test_outputs_keep_ids_as_text(network, tmp_path):
    out = tmp_path / "out"
    assert predict(network, "-o", out, "--top", 400).exit_code == 0
    exact = pd.read_parquet(out / "links.parquet")
    assert list(exact.columns[:5]) == ["rank", "source", "target", "score", "probability"]
    assert len(exact) == 400 and set(ODD_IDS) <= {*exact["source"], *exact["target"]}
    cells = pd.read_csv(out / "links.csv", dtype=str, keep_default_na=False).to_numpy()
    assert "'=1+1" in cells and "=1+1" not in cells
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page and "http://" not in page
    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    assert summary["estimated_missing"] is None and summary["estimated_missing_reason"]
    assert summary["validation"]["pulink"]["precision_at_1000"] is None
    assert 0 < summary["validation"]["best_classical"]["average_precision"] <= 1


@pytest.mark.parametrize(
    "text",
    [
        "ghost,phantom\nn20,n9\n=1+1,NA\nn20,n9\n",
        "Source;Target\r\nghost;phantom\r\n\r\nn20;n9\r\n=1+1;NA\r\nn20;n9\r\n",
        "rank,source,target\n1,ghost,phantom\n2,n20,n9\n3,=1+1,NA\n4,n20,n9\n",
    ],
)
def test_one_row_for_each_pair_asked(network, tmp_path, text):
    (tmp_path / "pairs.csv").write_text(text, newline="")
    assert predict(network, "-o", tmp_path, "--pairs", tmp_path / "pairs.csv").exit_code == 0
    links = pd.read_parquet(tmp_path / "links.parquet")
    assert links["source"].tolist() == ["ghost", "n20", "=1+1", "n20"]
    assert links["status"].tolist() == ["unknown node", "scored", "known edge", "scored"]


def test_a_failed_run_leaves_earlier_output_whole(network, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    out = tmp_path / "out"
    predict(network, "-o", out, "--per-node", 2)
    before = {path: path.read_bytes() for path in out.iterdir()}
    monkeypatch.setattr(outputs, "render_report", full_disk)
    result = predict(network, "-o", out, "--seed", 1)
    assert result.exit_code == 1 and "No space left" in result.output
    assert len(before) == 4 and {path: path.read_bytes() for path in out.iterdir()} == before


def test_the_input_is_never_replaced(network, tmp_path):
    result = predict(network.rename(tmp_path / "links.csv"), "-o", tmp_path)
    assert result.exit_code == 1 and "would replace the input" in result.output


def test_a_pair_with_one_id_names_its_line(network, tmp_path):
    (tmp_path / "pairs.csv").write_text("n20,n9\nn21,n9\nn22\n")
    result = predict(network, "-o", tmp_path, "--pairs", tmp_path / "pairs.csv")
    assert result.exit_code == 1 and "line 3" in result.output
