import io
import subprocess
import sys

import pandas as pd
import pytest

from pulink.archive import read_archive, write_archive


@pytest.fixture
def query(pulink, results):
    def table(*options):
        run = pulink("query", results / "club.pulink", *options)
        assert run.exit_code == 0, run.output
        return pd.read_csv(io.StringIO(run.stdout), dtype=str, na_filter=False)

    return table


def test_without_options_it_prints_the_runs_own_table(pulink, results):
    printed = pulink("query", results / "club.pulink").stdout_bytes
    assert printed == (results / "links.csv").read_bytes()


def test_pairs_get_the_runs_scores(query, results):
    listed = pd.read_csv(results / "links.csv", dtype=str, na_filter=False)
    assert query("--pairs", results / "links.csv").drop(columns="status").equals(listed)


def test_each_node_gets_its_own_list_with_the_runs_scores(query, results):
    listed = pd.read_csv(results / "links.csv", dtype=str, na_filter=False)
    found = query("--for", "Zürich", "--for", "001", "--top", 3)
    assert found["source"].tolist() == 3 * ["Zürich"] + 3 * ["001"]
    assert found["rank"].tolist() == list("123123")
    best = listed[(listed["source"] == "001") | (listed["target"] == "001")].head(3)
    assert found["score"].tolist()[3:] == best["score"].tolist()


@pytest.mark.parametrize(
    "text",
    [
        "ghost,phantom\nn70,n9\n=1+1,N.A\nn70,n9\n",
        "Source;Target\r\nghost;phantom\r\n\r\nn70;n9\r\n=1+1;N.A\r\nn70;n9\r\n",
        "rank,source,target\n1,ghost,phantom\n2,n70,n9\n3,=1+1,N.A\n4,n70,n9\n",
    ],
)
def test_one_row_for_each_pair_asked(query, tmp_path, text):
    (tmp_path / "pairs.csv").write_text(text, newline="")
    links = query("--pairs", tmp_path / "pairs.csv")
    assert links["source"].tolist() == ["ghost", "n70", "'=1+1", "n70"]
    assert links["status"].tolist() == ["unknown node", "scored", "known edge", "scored"]


@pytest.mark.parametrize("changed", ["wording", "scoring"])
def test_only_changed_scoring_code_fits_again_and_that_is_said(pulink, results, tmp_path, changed):
    header, sections = read_archive(results / "club.pulink", "LinkPredictor")
    logic = header["engine"].partition("-")[2] if changed == "wording" else "other"
    write_archive(
        tmp_path / "old", "LinkPredictor", header | {"engine": f"other-{logic}"}, sections
    )
    run = pulink("query", tmp_path / "old")
    assert run.stdout_bytes == (results / "links.csv").read_bytes()
    assert ("is fitted again" in run.stderr) == (changed == "scoring")


def test_ids_that_differ_by_an_apostrophe_are_listed_and_read_back_apart(pulink, tmp_path):
    def rows(*options):
        printed = pulink("query", tmp_path / "model", *options).stdout
        return pd.read_csv(io.StringIO(printed), dtype=str)

    (edges := tmp_path / "edges.csv").write_text("source,target\n=x,b\nb,c\nc,d\nd,'=x\ne,'=x\n")
    assert pulink("predict", edges, "-o", tmp_path, "--save", tmp_path / "model").exit_code == 0
    listed = pd.read_csv(tmp_path / "links.csv", dtype=str)
    assert {*listed["source"], *listed["target"]} == {"''=x", "'=x", *"bcde"}
    assert rows("--pairs", tmp_path / "links.csv").drop(columns="status").equals(listed)
    assert set(rows("--pairs", edges)["status"]) == {"known edge"}
    assert rows("--for", "=x", "--top", 1)["source"].tolist() == ["''=x"]


def test_a_file_that_is_no_model_is_named(pulink, club):
    run = pulink("query", club, "--for", "n9")
    assert run.exit_code == 1 and "is not a model" in run.output


def test_a_query_imports_no_heavy_library(results):
    script = (
        "import sys; from pulink.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "query", results / "club.pulink", "--for", "n9"]
    imported = set(
        subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    )
    heavy = {"sklearn", "xgboost", "matplotlib", "networkx", "jinja2", "scipy.stats"}
    assert "pandas" in imported and imported.isdisjoint(heavy)
