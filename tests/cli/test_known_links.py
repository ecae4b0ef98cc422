"""--repeats and --doubtful, from the command to the report."""

import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest


def test_repeats_and_new_links_are_listed_together_and_tested_apart(pulink, tmp_path):
    rng = np.random.default_rng(0)
    pairs, born = rng.integers(50, size=(600, 2)), rng.uniform(0, 200, 600)
    rows = np.arange(600).repeat(1 + rng.poisson(rng.lognormal(1, 1, 600)))
    log = pd.DataFrame(pairs[rows], columns=["source", "target"])
    log["day"] = born[rows] + rng.exponential(20, len(rows))
    log[log["day"] < 200].to_csv(file := tmp_path / "log.csv", index=False)
    options = ["--repeats", "--top", 500]
    timed = ["--time", "day", "--horizon", 20, "--backtest", 2, "--save", tmp_path / "model"]
    run = pulink(
        "predict", file, *options, *timed, "--graphml", "--cores", 1, "-o", tmp_path / "out"
    )
    assert run.exit_code == 0, run.output
    links = pd.read_csv(tmp_path / "out/links.csv")
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert summary["rows"]["repeats"] == links["repeat"].sum() > summary["rows"]["linked"] > 0
    first, second = summary["verdict"][:2]
    assert "recorded again" in first and "decayed count" in first and "new links" in second
    assert summary["outcome"] == summary["repeats"]["outcome"]
    assert len(summary["repeats"]["periods"]) == len(summary["validation"]["periods"]) == 2
    network = nx.read_graphml(tmp_path / "out/network.graphml")
    assert len(network.edges) == summary["edges"] + summary["rows"]["linked"]
    asked = pulink("query", tmp_path / "model", *options)
    assert asked.stdout == (tmp_path / "out/links.csv").read_text()


def test_doubtful_links_are_known_ones_and_are_tested_by_planting(pulink, tmp_path):
    network = nx.random_geometric_graph(140, 0.2, seed=0)
    network.add_edge(0, 140)
    nx.to_pandas_edgelist(network).to_csv(file := tmp_path / "map.csv", index=False)
    run = pulink("predict", file, "--doubtful", "--top", 20, "--cores", 1, "-o", tmp_path / "out")
    assert run.exit_code == 0, run.output
    links = pd.read_csv(tmp_path / "out/links.csv")
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert all(map(network.has_edge, links["source"], links["target"])) and len(links) == 20
    assert summary["validation"] is None and summary["planted_degree"]["rounds"]
    assert "planted between random nodes" in summary["verdict"][0]
    assert "no proof of error" in summary["verdict"][-1] and summary["only_links"] == 1
    assert "<h1>Doubtful links of map.csv" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--repeats"], "Pass --time"),
        (["--backtest", 3], "Pass --time"),
        (["--doubtful", "--per-node", 3], "drop --per-node"),
    ],
)
def test_options_that_cannot_work_are_refused_before_training(
    pulink, club, tmp_path, options, words
):
    run = pulink("predict", club, *options, "-o", tmp_path)
    assert run.exit_code and words in run.output and "Training" not in run.output
