"""pulink through its command line and its workflow, start-up included."""

import csv
import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np

from benchmarks.worker import ROOT, WORK

MODEL = WORK / "saved.pulink"


def rank(data, clock, given=None, commit=None):
    """The whole default run, which validates and writes a report. Returns the rows it lists."""
    options = [
        f"--{key}" if value is True else f"--{key}={value}"
        for key, value in _reading(data, given).items()
    ]
    code = _checkout(commit) if commit else ROOT
    with clock:
        _pulink("predict", data["file"], "-o", "out", _cores(), *options, code=code)
    return len(_scores_in("out/links.csv"))


def save(data, clock):
    with clock:
        return _pulink("predict", data["file"], "-o", "out", _cores(), "--save", MODEL)


def query(data, clock, node):
    """One node's partners, from the model that `save` has just left."""
    with clock:
        return _pulink("query", MODEL, "--for", node, _cores())


def inspect(data, clock):
    with clock:
        return json.loads(_pulink("inspect", data["file"], "--json"))["clustering"]


def predict(data, clock):
    np.savetxt("pairs.tsv", data["test"], fmt="%d", delimiter="\t")
    with clock:
        _pulink("predict", data["file"], "--pairs", "pairs.tsv", "-o", "out", _cores())
    return _scores_in("out/links.csv")


def recommend(data, clock):
    with clock:
        _pulink("recommend", data["file"], "-o", "out", _cores())
    return len(_scores_in("out/recommendations.csv"))


def rank_job(data, clock, given=None):
    entry = {"path": data["file"], **_reading(data, given)}
    config = {"predict": {"networks": {"timed": entry}}}
    return _job(clock, config, "results/predict/timed/links.csv")


def recommend_job(data, clock):
    config = {"recommend": {"datasets": {"timed": {"path": data["file"]}}}}
    return _job(clock, config, "results/recommend/timed/recommendations.csv")


def _reading(data, given):
    """The reader's options that turn on one kind of data, or all."""
    if "target" in data:
        return {"relation": "relation", "target": data["target"]}
    kinds = {
        "time": {"time": 3},
        "attributes": {"nodes": str(data.get("table"))},
        "direction": {"directed": True},
    }
    return {
        key: value for kind in kinds if given in (kind, "all") for key, value in kinds[kind].items()
    }


def _pulink(*arguments, code=ROOT):
    command = [Path(sys.executable).with_name("pulink"), *arguments]
    variables = os.environ | {"PYTHONPATH": str(code / "src")}
    return subprocess.check_output(command, env=variables, text=True)


def _cores():
    return f"--cores={len(os.sched_getaffinity(0))}"


def _checkout(commit):
    """The source at a commit of this repository's history."""
    folder = WORK / "releases" / commit
    if not folder.exists():
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit, "src"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def _job(clock, config, target):
    Path("config.json").write_text(json.dumps(config))
    workflow = ["-s", ROOT / "Snakefile", "--workflow-profile", ROOT / "profiles" / "default"]
    command = [sys.executable, "-m", "snakemake", target, *workflow, "--configfile", "config.json"]
    with clock:
        subprocess.run([*command, "--force", _cores()], check=True)
    return len(_scores_in(target))


def _scores_in(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as lines:
        return [float(row["score"]) for row in csv.DictReader(lines)]
