import pandas as pd
import pytest

from pulink.papers.links.contests import contests, verdict

AHEAD, LEVEL, BEHIND = [0.7, 0.8, 0.9], [0.61, 0.72, 0.78], [0.5, 0.6, 0.7]


def runs(*leads):
    """For each list of values, a network on which method a has them and b has 0.6, 0.7, 0.8."""
    return pd.DataFrame(
        {"dataset": str(dataset), "method": method, "fold": fold, "f1": value}
        for dataset, own in enumerate(leads)
        for method, values in {"a": own, "b": [0.6, 0.7, 0.8], "c": [0, 0, 0]}.items()
        for fold, value in enumerate(values)
    )


@pytest.mark.parametrize(
    ("leads", "expected"),
    [
        ([AHEAD, AHEAD], "held"),
        ([AHEAD, BEHIND], "held in part"),
        ([LEVEL], "undecided"),
        ([LEVEL, BEHIND], "did not hold"),
    ],
)
def test_verdicts_follow_the_paired_differences(leads, expected):
    assert verdict(contests(runs(*leads), "method", "a", ["f1"], per="dataset"))[0] == expected


def test_the_evidence_names_the_weakest_case_and_the_best_rival():
    _, evidence = verdict(contests(runs(AHEAD, BEHIND), "method", "a", ["f1"], per="dataset"))
    assert evidence.endswith("behind in 1. Weakest: 1 F1, 0.6000 for a against 0.7000 for b.")


def test_the_lowest_can_lead_and_an_absent_leader_has_no_contest():
    assert verdict(contests(runs(AHEAD), "method", "c", ["f1"], lowest=True))[0] == "held"
    assert contests(runs(AHEAD), "method", "z", ["f1"]) == []
