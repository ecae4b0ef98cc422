"""The manual's "Ten films for each user", on small files in MovieLens's layout."""

import hashlib
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from pulink.cli import main

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "your-ratings.md").read_text(encoding="utf-8")
(COMMAND,) = re.findall(r"^pulink (recommend u\.data .*)", PAGE, re.MULTILINE)
QUERIES = re.findall(r"^pulink (query films\.pulink .*)", PAGE, re.MULTILINE)
TITLES = [
    f"Misérables{', Les' * (film % 4 == 1)} <script>alert({film})</script>" for film in range(150)
]


def run(command, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return CliRunner().invoke(main, shlex.split(command))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, table):
    folder = tmp_path_factory.mktemp("films")
    dated = table.assign(time=880_000_000 + table["time"])
    dated.to_csv(folder / "u.data", sep="\t", header=False, index=False)
    films = [
        f"{film}|{title}|01-Jan-1995||http://example.org/{film}|{film % 2}|{int(film < 70)}\n"
        for film, title in enumerate(TITLES)
    ]
    (folder / "u.item").write_text("".join(films), encoding="latin-1")
    result = run(COMMAND, folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def lists(folder):
    return pd.read_csv(folder / "films" / "recommendations.csv")


def test_each_user_gets_ten_titles(folder, lists):
    assert lists.groupby("user").size().tolist() == [10] * 120
    assert lists["item_label"].tolist() == [TITLES[film] for film in lists["item"]]
    assert all(f"`{column}`" in PAGE for column in lists)
    summary = json.loads((folder / "films" / "summary.json").read_text(encoding="utf-8"))
    assert {"popularity", "ease", "chance"} < set(summary["validation"]["metrics"])
    digest = hashlib.sha256((folder / "u.data").read_bytes()).hexdigest()
    assert summary["run"]["inputs"][0] == {"file": "u.data", "sha256": digest}


def test_the_report_shows_titles_as_text_and_why_they_are_listed(folder, lists, table, browser):
    browser.get((folder / "films" / "report.html").as_uri())
    rows = browser.find_elements("css selector", ".rows tbody tr")
    assert len(rows) == 1000 and lists["item_label"][0] in rows[0].text
    rows[0].click()
    reasons = browser.find_element("css selector", ".why").get_attribute("textContent")
    shown = set(re.findall(r"alert\((\d+)\)", reasons)) - {str(lists["item"][0])}
    assert set() < shown <= set(table["item"][table["user"] == "0"])
    assert browser.get_log("browser") == []


def test_a_saved_model_answers_queries(folder, lists):
    (folder / "today.data").write_text("new\t3\t5\t890000000\nnew\t4\t4\t890000001\n")
    (folder / "gone.txt").write_text(f"{lists['item'][0]}\n")
    asked, newcomer, simple = (run(command, folder) for command in QUERIES)
    assert asked.exit_code == newcomer.exit_code == simple.exit_code == 0
    answers = pd.read_csv(io.StringIO(asked.stdout), dtype={"user": str})
    own = lists[lists["user"] == 7].reset_index(drop=True).astype({"user": str})
    pd.testing.assert_frame_equal(answers[:5], own[:5])
    assert answers["user"].tolist()[5:] == ["nobody"] * 5 and "'nobody'" in asked.stderr
    assert pd.read_csv(io.StringIO(newcomer.stdout))["user"].tolist() == ["new"] * 10
    assert "--per-node is for networks" in run("query films.pulink --per-node 2", folder).output


def test_a_query_that_lists_nothing_fails(folder):
    (folder / "quiet.data").touch()
    result = run("query films.pulink --history quiet.data", folder)
    assert result.exit_code == 1 and "nothing to list" in result.output


def test_the_verdict_is_about_the_simple_method_that_made_the_lists(folder):
    result = run("recommend u.data -o simple --rating none --time none --rank-by ease", folder)
    summary = json.loads((folder / "simple" / "summary.json").read_text(encoding="utf-8"))
    right = 10 * summary["validation"]["metrics"]["ease"]["precision_at_10"]
    assert f"In a test, {right:.2g} of" in result.stdout and "lists go by EASE" in result.stdout
    assert "--rank-by ease" in summary["run"]["command"]


def test_a_file_of_the_users_own_is_not_replaced(folder):
    (folder / "recommendations.csv").write_text("mine")
    result = run("recommend u.data -o .", folder)
    assert result.exit_code == 1 and "not written by this command" in result.output
    assert (folder / "recommendations.csv").read_text() == "mine"


def test_the_workflow_writes_what_its_recorded_command_does(folder):
    entry = {
        "path": "u.data",
        "top": 2,
        "columns": {"user": 1, "item": 2, "rating": None, "time": 4},
    }
    (folder / "mine.json").write_text(json.dumps({"recommend": {"datasets": {"mine": entry}}}))
    snakemake = [sys.executable, "-m", "snakemake", "recommend", "--snakefile", ROOT / "Snakefile"]
    options = ["--cores", "1", "--configfile", "mine.json"]
    job = subprocess.run([*snakemake, *options], cwd=folder, capture_output=True, text=True)
    assert job.returncode == 0, job.stderr
    results = folder / "results" / "recommend" / "mine"
    command = json.loads((results / "summary.json").read_text())["run"]["command"]
    assert run(command.removeprefix("pulink "), folder).exit_code == 0
    written = (results / "recommendations.csv").read_text()
    assert written.startswith("user,rank,item,score\n") and written.count("\n") == 241
    assert written == (folder / "results" / "recommendations.csv").read_text()
