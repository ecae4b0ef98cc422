"""The workflow's `predict` entry, beside the command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from click.testing import CliRunner
from pydantic import ValidationError

from pulink.cli import main
from pulink.config.predict import RankedNetwork
from pulink.predictor.report.outputs import FILES


def test_jobs_give_the_commands_results_and_follow_a_files_content(tmp_path, monkeypatch):
    def run(*flags):
        command = [Path(sys.executable).with_name("pulink"), "run", "predict", "--cores", "1"]
        done = subprocess.run(
            [*command, *flags, "--configfile", "config.json"], capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    monkeypatch.chdir(tmp_path)
    nx.write_edgelist(nx.karate_club_graph(), "club.txt", data=False)
    Path("later.txt").write_text("0 9\n")
    entry = {"path": "club.txt", "per_node": 3, "later": "later.txt", "missing_share": 0.2}
    entry |= {"jobs": 2, "save": True, "graphml": True, "nodes": "members.csv", "label": "name"}
    entry |= {
        "directed": False,
        "repeats": False,
        "related": [{"path": "teams.csv", "kinds": ["node", "team"]}],
    }
    Path("teams.csv").write_text("source,team\n" + "".join(f"{i},t{i // 9}\n" for i in range(34)))
    Path("members.csv").write_text("id,name\n" + "".join(f"{i},member {i}\n" for i in range(34)))
    Path("config.json").write_text(json.dumps({"predict": {"networks": {"club": entry}}}))
    run()
    flags = "--per-node 3 --later later.txt --missing-share 0.2 --graphml -o out"
    flags += (
        " --no-directed --nodes members.csv --label name --related 'teams.csv --kinds node,team'"
    )
    assert CliRunner().invoke(main, f"predict club.txt {flags}").exit_code == 0
    results = Path("results/predict/club")
    for name in ("links.csv", "links.parquet", "network.graphml"):
        assert (results / name).read_bytes() == Path("out", name).read_bytes()
    summaries = [
        json.loads(Path(folder, "summary.json").read_bytes()) for folder in (results, "out")
    ]
    assert all(summaries[0][key] == summaries[1][key] for key in ("validation", "later"))
    commands = [summary["run"]["command"] for summary in summaries]
    assert commands[0] == commands[1].replace(" --graphml", "")
    assert (results / "model.pulink").exists()

    Path("later.txt").write_text("1 9\n")
    os.utime("later.txt", (0, 0))
    plan = run("--dry-run")
    assert "rule rank_links:" in plan and "rule fit_network:" not in plan

    entry |= {"jobs": 1, "save": False, "graphml": False}
    Path("config.json").write_text(json.dumps({"predict": {"networks": {"club": entry}}}))
    run()
    left = {path.name for path in (*results.iterdir(), *results.glob("work/links*"))}
    assert left - {"work", "links-1-of-1.parquet"} == {*FILES, "summary.json"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pairs": __file__, "for": "a"}, "pairs lists every pair"),
        ({"for": ["a", 7], "per_node": 2}, "drop per_node"),
        ({"for": [1.10]}, "valid string"),
        ({"side": "left"}, "side goes with"),
        ({"jobs": 4}, "jobs share"),
        ({"missing_share": "guess"}, "estimate"),
    ],
)
def test_keys_that_do_not_fit_are_refused(keys, message):
    with pytest.raises(ValidationError, match=message):
        RankedNetwork.model_validate({"bundled": "karate_club", **keys})
