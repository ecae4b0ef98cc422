"""A small run of a private copy of the project, which tests may edit."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[2]
SMALL = """
links:
  protocols: [leak_free]
  dimension: 8
  focus: {dataset: karate, embedding: gf}
  networks: {drugbank: null, cora: null, karate: {bundled: null, path: karate.csv, repeats: 1}}
  embeddings: {sdne: null, deepwalk: null, node2vec: null}
  classifiers: {svm: null, lr: null, dt: null, nb: null}
  methods: {bagging: null, two_step: null}
  pollution_levels: []
  dimensions: []
"""


class Project:
    def __init__(self, folder):
        self.code, self.folder = folder / "the code", folder / "a run"
        for name in ("src", "workflow", "config", "profiles", "envs", "resources"):
            skip = shutil.ignore_patterns("downloads")
            shutil.copytree(ROOT / name, self.code / name, ignore=skip)
        shutil.copy(ROOT / "Snakefile", self.code)
        (self.code / ".venv").symlink_to(sys.prefix)  # so the interpreter's path has a space too
        self.folder.mkdir()
        (self.folder / "small.yaml").write_text(SMALL)
        nx.write_edgelist(
            nx.karate_club_graph(), self.folder / "karate.csv", delimiter=",", data=False
        )
        self.env = os.environ | {"PYTHONPATH": str(self.code / "src")}

    def command(self, *arguments, override="{}"):
        (self.folder / "override.yaml").write_text(override)
        programs = self.code / ".venv" / "bin"
        return [
            programs / "python",
            programs / "pulink",
            "run",
            *arguments,
            "--configfile",
            "small.yaml",
            "override.yaml",
        ]

    def run(self, *arguments, override="{}", **options):
        command = self.command(*arguments, override=override)
        return subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, **options
        )

    def pending(self, override="{}"):
        """The first output of each job that a run would start."""
        plan = self.run("links", "--dry-run", override=override)
        assert plan.returncode == 0, plan.stderr
        outputs = re.findall(r"^ +output: results/links/([^,\n]+)", plan.stdout, re.MULTILINE)
        return {name.removeprefix("work/karate/") for name in outputs}

    def tables(self):
        """The bytes of every table and figure."""
        links = self.folder / "results" / "links"
        files = [*links.glob("tables/[!.]*"), *links.glob("figures/[!.]*")]
        return {file.name: file.read_bytes() for file in files}


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    first = project.run("links", "--cores", "2")
    assert first.returncode == 0, first.stderr
    return project
