"""The cases, their targets and their generated inputs."""

from dataclasses import replace
from pkgutil import resolve_name

import networkx as nx
import pytest

from benchmarks import networks
from benchmarks.case import Case, Contender, library
from benchmarks.cases import CASES, named
from benchmarks.quality import CLUSTERING, PRECISION, RMSE
from benchmarks.results import RESULTS, Result, read_results
from benchmarks.worker import ROOT
from pulink.errors import InputError

CASE = Case("toy", "edges/toy", library("a:b"), Contender("other", "c:d"), PRECISION)


def test_each_case_names_a_function_and_pinned_peers():
    for contender in (run.contender for case in CASES for run in case.runs().values()):
        assert callable(resolve_name(f"benchmarks.contenders.{contender.function}"))
        if contender.environment:
            pins = (ROOT / "benchmarks" / "peers" / f"{contender.environment}.txt").read_text()
            assert all("==" in pin for pin in pins.splitlines())


def test_each_case_can_be_chosen_alone():
    assert [named([case.name]) for case in CASES] == [[case] for case in CASES]
    assert {case.peer.name for case in named(["forest/cora"])} == {"scikit-learn", "intelex"}
    with pytest.raises(InputError, match="forest/cor"):
        named(["forest/cor"])


def test_the_sides_of_a_case_are_timed_alike():
    for case in (case for case in CASES if case.peer):
        sides = case.ours, case.peer
        cold = {side.timing == "script" or side.function.startswith("commands:") for side in sides}
        assert len(cold) == 1, case.name


def test_kept_results_are_of_the_cases_as_they_stand():
    cases = {case.name: case for case in CASES}
    for name, sides in read_results(RESULTS).items():
        runs = {side: str(run) for side, run in cases[name].runs().items()}
        assert {side: result.run for side, result in sides.items()} == runs
        assert len({result.timer for result in sides.values()}) == 1


@pytest.mark.parametrize(
    "changes, peer, missed",
    [
        ({}, Result(2, 100, 0.5), []),
        ({}, Result(1.9, 100, 0.4), ["speed"]),
        ({}, Result(2, 100, 0.52), ["quality"]),
        ({"data": "edges/Karate"}, Result(2, 100, 0.52), []),
        ({"quality": RMSE}, Result(2, 100, 0.52), []),
        ({"quality": RMSE}, Result(2, 100, 0.48), ["quality"]),
        ({"quality": CLUSTERING}, Result(2, 100, 0.48), ["quality"]),
        ({"memory_share": 0.2}, Result(1, 400, 0.5), ["memory", "speed"]),
        ({"memory_mb": 99}, None, ["memory"]),
        ({"least_quality": 0.6}, None, ["quality"]),
    ],
)
def test_each_missed_target_is_named(changes, peer, missed):
    assert replace(CASE, **changes).misses(Result(1, 100, 0.5), peer) == missed


def test_speed_is_judged_only_if_a_side_takes_long_enough_to_matter():
    peer = Result(0.1, 100, 0.5)
    assert CASE.misses(Result(0.9, 100, 0.5), peer) == []
    assert CASE.misses(Result(1.1, 100, 0.5), peer) == ["speed"]


def test_a_grown_network_is_like_that_of_networkx():
    ours, theirs = (
        nx.Graph(networks.grown(2000, 5).tolist()),
        nx.powerlaw_cluster_graph(2000, 5, 0.5, 0),
    )
    assert ours.number_of_edges() == 5 * 1995
    assert not nx.number_of_selfloops(ours)
    assert nx.average_clustering(ours) == pytest.approx(nx.average_clustering(theirs), rel=0.15)
    assert max(dict(ours.degree).values()) > 100
