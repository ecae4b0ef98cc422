"""The manual's own model, entered on a user's own network."""

import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pandas as pd

ROOT = Path(__file__).parents[2]
SMALLER = """
study:
  focus: katz
  predictors: {pulink: null, pulink_edges: null, forest: null}
  networks: {mine: {protocols: [random]}}
"""


def test_the_manuals_model_runs_without_downloads_and_an_edit_reruns_only_its_jobs(tmp_path):
    page = (ROOT / "docs" / "your-predictor.md").read_text()
    model, entry, grid, network = re.findall(r"^```(?:python|yaml)\n(.*?)^```", page, re.M | re.S)
    assert len((model + entry).splitlines()) <= 20
    files = {"my_model.py": f"import helper\n{model}", "helper.py": ""}
    files |= {f"{n}.yaml": text for n, text in enumerate([entry, grid, network, SMALLER])}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    nx.to_pandas_edgelist(nx.les_miserables_graph()).to_csv(tmp_path / "network.csv", index=False)

    def run(*options):
        command = [sys.executable, "-P", "-m", "snakemake", "study", "-s", ROOT / "Snakefile"]
        command += ["--cores", "1", *options, "--configfile", *(f"{n}.yaml" for n in range(4))]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run()
    metrics = pd.read_csv(tmp_path / "results" / "study" / "metrics.csv")
    katz = metrics[metrics.method == "katz"]
    assert katz.split.tolist() == list(range(5))
    assert katz.roc_auc.mean() > 0.8
    assert set(metrics.dataset) == {"mine"}
    assert not (tmp_path / "resources").exists()

    assert "damping=0." in (tmp_path / "results/study/tables/settings.md").read_text()

    (tmp_path / "helper.py").write_text("# an edit\n")
    pending = re.findall(r"^ +output: results/study/([^,\n]+)", run("--dry-run"), re.M)
    assert sorted(pending[:2]) == [f"work/mine/random/trials/katz/{n}.npz" for n in (0, 1)]
    assert pending[2:] == ["scores/mine/random/katz.npz", "metrics.csv", "conclusions.md"]
