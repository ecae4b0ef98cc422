"""The tables of docs/performance.md."""

from benchmarks import report
from benchmarks.cases import named
from benchmarks.results import RESULTS, Result, read_results

PAGE = "before\n<!-- peers -->\nstale\n<!-- end -->\nafter\n"


def forest_row(sklearn, intelex):
    peers = {"scikit-learn": sklearn, "intelex": intelex}
    results = {
        case.name: {"ours": Result(2, 100, 0.9), "peer": peers[case.peer.name]}
        for case in named(["forest/drugbank"])
    }
    first, *middle, last = report.page_text(PAGE, results).splitlines()
    assert (first, last) == ("before", "after")
    assert "stale" not in middle
    (line,) = (line for line in middle if "PairForest" in line)
    return [cell.strip() for cell in line.split("|")]


def test_a_feature_meets_its_fastest_peer_and_its_misses_are_marked():
    cells = forest_row(sklearn=Result(100, 100, 0.9), intelex=Result(3, 100, 0.9))
    assert {"intelex", "2 / 3", "1.5", "**speed**"} <= set(cells)


def test_a_peer_that_failed_is_passed_over():
    cells = forest_row(sklearn=Result(100, 100, 0.9), intelex=Result(failure="does not install"))
    assert {"scikit-learn", "50"} <= set(cells)
    assert "**speed**" not in cells


def test_the_page_shows_the_kept_results():
    text = report.PAGE.read_text(encoding="utf-8")
    assert text.count("<!-- end -->") == 4
    assert report.page_text(text, read_results(RESULTS)) == text, "run python -m benchmarks.report"
