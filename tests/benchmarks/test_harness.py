"""The benchmark harness, without its peers."""

import sys
from dataclasses import replace
from pkgutil import resolve_name

import networkx as nx
import numpy as np
import pytest

from benchmarks import harness, report
from benchmarks.cases import FEATURES, Case
from benchmarks.harness import Contender, Result, measure, read_results, refresh
from benchmarks.quality import CLUSTERING, PRECISION, RMSE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the suite needs Linux")

CASES = [case for cases in FEATURES.values() for case in cases()]
CASE = Case("Toy", "edges/toy", Contender("library", "a:b"), Contender("other", "c:d"), PRECISION)


def test_each_case_names_a_function_and_pinned_peers():
    for case in CASES:
        for contender, *_ in case.runs():
            assert callable(resolve_name(f"benchmarks.contenders.{contender.function}"))
            if contender.environment:
                pins = (harness.HERE / "peers" / f"{contender.environment}.txt").read_text()
                assert all("==" in pin for pin in pins.split())


def test_a_process_reports_its_own_time_memory_and_quality(tmp_path):
    graph, path = nx.karate_club_graph(), tmp_path / "toy.npz"
    np.savez(path)
    nx.write_edgelist(graph, path.with_suffix(".tsv"), data=False)
    ballast = np.ones(40_000_000)  # the parent's memory must not count
    peer = Contender("networkx", "graphs:networkx_statistics")
    broken, working = replace(CASE, peer=peer, quality=CLUSTERING).runs()
    result = measure(working, lambda _: path)
    assert result.quality == pytest.approx(nx.average_clustering(graph), abs=1e-5)
    assert result.seconds > 0
    assert 10 < result.peak_mb < ballast.nbytes / 2**20
    assert measure(broken, lambda _: path).failure == "failed"


def test_an_interrupted_run_resumes_and_a_later_one_keeps_other_rows(tmp_path):
    runs, taken, paths = CASE.runs(), [], (tmp_path / "results.csv", tmp_path / "progress.json")

    def take(run):
        taken.append(run.contender.name)
        if len(taken) == 2:
            raise KeyboardInterrupt
        return Result(len(taken), 1, 1)

    with pytest.raises(KeyboardInterrupt):
        refresh(runs, take, *paths)
    refresh(runs, take, *paths)
    refresh(runs[:1], take, *paths)
    assert taken == ["library", "other", "other", "library"]
    assert [read_results(paths[0])[run.key].seconds for run in runs] == [4, 3]


@pytest.mark.parametrize(
    "changes, peer, verdict",
    [
        ({}, Result(2, 100, 0.5), ""),
        ({}, Result(1.9, 100, 0.4), "**speed**"),
        ({}, Result(2, 100, 0.52), "**quality**"),
        ({"quality": RMSE}, Result(2, 100, 0.52), ""),
        ({"quality": RMSE}, Result(2, 100, 0.48), "**quality**"),
        ({"quality": CLUSTERING}, Result(2, 100, 0.48), "**quality**"),
        ({"memory_share": 0.2}, Result(1, 400, 0.5), "**speed**, **memory**"),
        ({"peer": None, "memory_mb": 99}, None, "**memory**"),
        ({}, Result(failure="does not install"), "other: does not install"),
    ],
)
def test_the_page_marks_each_miss_and_keeps_its_prose(tmp_path, changes, peer, verdict):
    case, page = replace(CASE, **changes), tmp_path / "page.md"
    results = dict(zip([run.key for run in case.runs()], [Result(1, 100, 0.5), peer], strict=False))
    page.write_text(f"before\n{report.START}\nstale\n{report.END}\nafter\n")
    report.write_page(page, [case], results)
    first, *middle, last = page.read_text().splitlines()
    (line,) = (line for line in middle if "Toy" in line)
    assert line.split("|")[-2].strip() == verdict
    assert (first, last) == ("before", "after")
    assert "stale" not in middle
