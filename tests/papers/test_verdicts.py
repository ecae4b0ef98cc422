import pandas as pd
import pytest

from pulink.papers.findings import effect, verdict_sentences
from pulink.papers.verdicts import Judge

JUDGE = Judge(1 / 3, gives_verdicts=True)
AHEAD, LEVEL, BEHIND = [0.7, 0.81, 0.9], [0.61, 0.72, 0.78], [0.5, 0.6, 0.71]


def contests(*leads, judge=JUDGE, leader="a", **options):
    """For each list of values, a network on which method a has them and b has 0.6, 0.7, 0.8."""
    runs = pd.DataFrame(
        {"dataset": f"net{dataset}", "method": method, "fold": fold, "f1": value}
        for dataset, own in enumerate(leads)
        for method, values in {"a": own, "b": [0.6, 0.7, 0.8], "c": [0, 0, 0]}.items()
        for fold, value in enumerate(values)
    )
    return judge.contests(runs, "method", leader, ["f1"], per="dataset", **options)


def judged(*leads, judge=JUDGE, **options):
    return judge.table({"a is best": contests(*leads, judge=judge, **options)})


@pytest.mark.parametrize(
    ("leads", "expected"),
    [
        ([AHEAD, AHEAD], "held"),
        ([AHEAD, LEVEL], "held in part"),
        ([LEVEL], "undecided"),
        ([AHEAD] * 2 + [BEHIND] * 4, "did not hold"),
    ],
)
def test_verdicts_follow_the_paired_differences(leads, expected):
    assert judged(*leads).verdict.item() == expected


def test_a_narrow_win_needs_folds_that_share_no_data():
    narrow = [0.67, 0.8, 0.93]  # t = 5.8 uncorrected and 3.7 corrected, against 4.3
    assert judged(narrow, judge=Judge(0, gives_verdicts=True)).verdict.item() == "held"
    assert judged(narrow).verdict.item() == "undecided"


def test_the_evidence_says_where_a_claim_held_and_where_it_failed():
    assert judged(AHEAD, BEHIND, LEVEL, AHEAD).evidence.item() == (
        "Held: net0, net3. Failed: net1. Undecided: net2. Weakest: net1, f1 0.6033 for a against "
        "0.7000 for b; gain -0.0967 (-0.1193 to -0.0740)."
    )


def test_other_data_gives_evidence_but_no_verdict():
    claims = judged(AHEAD, BEHIND, judge=Judge(1 / 3, gives_verdicts=False))
    assert claims.verdict.item() == "no verdict"
    assert claims.evidence.item().startswith("Won: net0. Lost: net1.")
    assert "a is best" not in " ".join(verdict_sentences(claims))


def test_the_lowest_can_lead_and_an_absent_leader_has_no_contest():
    assert judged(AHEAD, leader="c", lowest=True).verdict.item() == "held"
    assert judged(AHEAD, leader="z").empty


def test_sentences_claim_only_differences_that_the_interval_shows():
    assert list(map(effect, contests(AHEAD, LEVEL, BEHIND))) == [
        "raises the f1 from 0.700 to 0.803",
        "has no certain effect on the f1 (0.703 against 0.700; the tests differ so much that the "
        "gain could be anything from -0.078 to 0.085)",
        "lowers the f1 from 0.700 to 0.603",
    ]
    assert list(verdict_sentences(judged(AHEAD, BEHIND))) == [
        "Of the paper's claims, these failed somewhere: “a is best”."
    ]
