"""pulink through its command line and its workflow, start-up included."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from benchmarks.contenders.embeddings import graph_of

ROOT = Path(__file__).parents[2]
FOLDER = Path("results/links/work/drugbank")  # any input can stand in for a configured network
FOLD = "leak_free/random/0.25"


def inspect(data, clock):
    with clock:
        return json.loads(_pulink("inspect", data["file"], "--json"))["clustering"]


def predict(data, clock):
    np.savetxt("pairs.tsv", data["test"], fmt="%d", delimiter="\t")
    with clock:
        _pulink("predict", data["file"], "--pairs", "pairs.tsv", "-o", "out", "--cores", "1")
    return _scores_in("out/links.csv")


def predict_job(data, clock):
    np.savetxt("pairs.tsv", data["test"], fmt="%d", delimiter="\t")
    config = {"predict": {"networks": {"timed": {"path": data["file"], "pairs": "pairs.tsv"}}}}
    Path("config.json").write_text(json.dumps(config))
    with clock:
        _snakemake("results/predict/timed/links.csv", "--configfile", "config.json")
    return _scores_in("results/predict/timed/links.csv")


def forest_job(data, clock):
    return _job(data, clock, "score", f"scores/{FOLD}/sdne/64/rf/none.npz")["none"]


def node2vec_job(data, clock):
    return _job(data, clock, "embed_leak_free", f"embeddings/{FOLD}/node2vec/64.npy")[0]


def scores_job(data, clock):
    scores = _job(data, clock, "score_classical", f"scores/{FOLD}/classical.npz")
    return scores["resource_allocation"]


def _job(data, clock, rule, target):
    """Lay the input where earlier rules would have put it, and run Snakemake for one job."""
    from pulink.evaluation.splits import OBSERVED, TEST, UNLABELED, Splits
    from pulink.graph.store import save_graph

    roles = np.r_[np.where(data["observed"], OBSERVED, UNLABELED), [TEST] * len(data["test"])]
    pairs, linked = np.r_[data["train"], data["test"]], np.r_[data["observed"], data["truth"]]
    Splits(pairs, linked, roles[None].astype(np.int8)).save(FOLDER / "splits/random/0.25.npz")
    save_graph(graph_of(data), FOLDER / "graph.npz")
    if "embedding" in data:
        path = FOLDER / f"embeddings/{FOLD}/sdne/64.npy"
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, data["embedding"][None])
    with clock:
        _snakemake(FOLDER / target, "--allowed-rules", rule)
    return np.load(FOLDER / target)


def _pulink(*arguments):
    command = [Path(sys.executable).with_name("pulink"), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def _snakemake(*arguments):
    workflow = ["-s", ROOT / "Snakefile", "--workflow-profile", ROOT / "profiles" / "default"]
    command = [sys.executable, "-m", "snakemake", *arguments, *workflow, "--force", "--cores", "1"]
    subprocess.run(command, check=True)


def _scores_in(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as lines:
        return [float(row["score"]) for row in csv.DictReader(lines)]
