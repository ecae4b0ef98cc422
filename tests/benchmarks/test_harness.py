"""The benchmark harness, without its peers."""

import sys
import time
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from benchmarks import harness
from benchmarks.case import Case, Contender, library
from benchmarks.harness import measure, refresh
from benchmarks.quality import CLUSTERING
from benchmarks.results import Result, read_results, write_results
from benchmarks.worker import Clock

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the suite needs Linux")

NETWORKX = Contender("networkx", "graphs:networkx_statistics")
CASE = Case("toy", "edges/toy", library("no:such"), NETWORKX, CLUSTERING)


def test_a_process_reports_its_own_time_memory_and_quality(tmp_path):
    graph, path = nx.karate_club_graph(), tmp_path / "toy.npz"
    np.savez(path)
    nx.write_edgelist(graph, path.with_suffix(".tsv"), data=False)
    ballast = np.ones(40_000_000)  # the parent's memory must not count
    result = measure(CASE.runs()["peer"], lambda _: path)
    assert result.quality == pytest.approx(nx.average_clustering(graph), abs=1e-5)
    assert result.seconds > 0
    assert 10 < result.peak_mb < ballast.nbytes / 2**20
    assert measure(CASE.runs()["ours"], lambda _: path).failure == "failed"


@pytest.mark.parametrize("caches, counted", [("aa", 1), ("ab", 2)])
def test_a_run_that_compiled_kernels_does_not_count(monkeypatch, tmp_path, caches, counted):
    outcomes = ({"seconds": attempt, "peak_mb": 1} for attempt in (1, 2))
    monkeypatch.setattr(harness, "_work", lambda *_: next(outcomes))
    monkeypatch.setattr(harness, "_compiled_kernels", iter(caches).__next__)
    run = replace(CASE, quality=None).runs()["peer"]
    assert measure(run, lambda _: tmp_path).seconds == counted


def test_waiting_counts_only_on_the_wall_clock():
    cpu, wall = Clock("CPU"), Clock("wall")
    with cpu, wall:
        time.sleep(0.2)
    assert cpu.laps[0] < wall.laps[0] - 0.1


def test_an_interrupted_run_resumes_and_a_later_one_keeps_other_cases(tmp_path):
    cases, taken = [CASE, replace(CASE, topic="other")], []
    paths = tmp_path / "results.csv", tmp_path / "progress.json"
    write_results(paths[0], {})

    def take(run):
        taken.append(run)
        if len(taken) == 4:
            raise KeyboardInterrupt
        return Result(len(taken), 1, 1)

    with pytest.raises(KeyboardInterrupt):
        list(refresh(cases, take, *paths))
    assert [case for case, _ in refresh(cases, take, *paths)] == cases[1:]
    list(refresh(cases[:1], take, *paths))
    results = read_results(paths[0])
    seconds = [results[case.name][side].seconds for case in cases for side in ("peer", "ours")]
    assert seconds == [7, 8, 5, 6]
