"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import yaml
from click.testing import CliRunner
from sklearn.metrics import f1_score
from snakemake.utils import update_config

from pulink import read_graph
from pulink.cli import main
from pulink.config.settings import load_settings
from pulink.evaluation.splits import make_splits
from pulink.papers.links.checks import check_components
from pulink.papers.links.scoring import score_folds
from pulink.ratings.generate import generate_ratings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "config" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.stem
    )


@pytest.fixture(autouse=True)
def readers_files(tmp_path, monkeypatch):
    """The files that the examples expect their reader to have."""
    monkeypatch.chdir(tmp_path)
    edges = nx.to_pandas_edgelist(nx.les_miserables_graph())
    edges.to_csv("network.csv", index=False)
    edges.iloc[:3, :2].to_csv("pairs.csv", index=False)
    ratings = generate_ratings(30, 20, 200, seed=0)
    ratings.to_csv("my-ratings.csv", index=False)
    ratings.rename(columns={"user": "taster", "item": "wine"}).to_csv("tastings.csv", index=False)


@pages_with("python")
def test_python_examples_run(page):
    names = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(block, names)


def test_the_pu_method_of_the_manual_learns_in_the_grid(monkeypatch):
    Path("nnpu.py").write_text(blocks(ROOT / "docs" / "configuration.md", "python")[-1])
    monkeypatch.syspath_prepend(".")
    graph = read_graph(nx.planted_partition_graph(3, 25, 0.7, 0.02, seed=0))
    splits, method = make_splits(graph, pollution=0.4, max_folds=1), {"use": "nnpu.NonNegativePU"}
    vectors = np.eye(3).repeat(25, axis=0)[None]
    scores = score_folds(method | {"settings": {}}, {}, vectors, splits, seed=0)
    assert f1_score(splits.test_labels()[0], scores > 0.5) > 0.7


def test_commands_run():
    commands = {
        line
        for page in PAGES
        for block in blocks(page, "sh")
        for line in re.findall(r"^(?:\.venv/bin/)?pulink ((?:inspect|predict) .*)", block, re.M)
    }
    assert commands
    for command in sorted(commands):
        result = CliRunner().invoke(main, shlex.split(command, comments=True))
        assert result.exit_code == 0, (command, result.output)


@pages_with("yaml")
def test_config_examples_are_valid(page):
    sources = (ROOT / "resources" / "sources.tsv").read_text().split()
    for block in blocks(page, "yaml"):
        config = yaml.safe_load((ROOT / "config" / "config.yaml").read_text())
        update_config(config, yaml.safe_load(block))
        check_components(load_settings(config, sources).links)


def test_another_snakefile_can_import_the_workflow():
    (example,) = blocks(ROOT / "docs" / "cluster.md", "snakefile")
    Path("Snakefile").write_text(example)
    splits = "results/links/work/karate/splits/random/0.25.npz"
    command = [sys.executable, "-m", "snakemake", splits, "--cores", "1"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert "pulink_split" in run.stderr
    assert Path(splits).exists(), run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    def exists(file, anchor):
        target = page.parent / (file or page.name)
        return target.exists() and (not anchor or anchor in anchors(target))

    targets = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    assert [target for target in targets if not exists(*target)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def table_rows(text):
    return [re.split(r"\s*\|\s*", row) for row in re.findall(r"^\| +(.*?) +\|$", text, re.M)]


def test_the_readmes_figures_are_the_studys():
    readme, study = (ROOT / "README.md").read_text(), (ROOT / "docs" / "study.md").read_text()
    rows = table_rows(readme.split("## Results")[1].split("## ")[0])
    releases = [row for row in table_rows(study) if row[0] == "A later release, links alone"]
    assert sorted(rows[1:10]) == sorted([row[1], row[5], *row[7:10]] for row in releases)
    assert len(rows[11:]) == 3
    for kind, tests, ahead, level, behind, outdone in rows[11:]:
        tally = f"ahead in {ahead}, level in {level} and behind in {behind},"
        assert f"{kind}, {tests} tests: against the strongest rival, pulink is {tally}" in study
        assert int(tests) == sum(map(int, (ahead, level, behind, outdone)))
    assert f"is {re.search(r'([.0-9]+) times as well', readme)[1]} times the best" in study
