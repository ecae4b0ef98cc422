"""The tables of the comparison of samplers, each with its caption."""

from collections.abc import Iterator

import pandas as pd

from pulink.papers.findings import effect
from pulink.papers.oversampling.names import OURS
from pulink.papers.verdicts import Contest, Judge
from pulink.reporting.tables import best_cells, summarise

MEASURES = ["F1", "G-mean", "AUC"]


def make_tables(scores: pd.DataFrame) -> dict[str, tuple]:
    """For each name, the table, its caption and, where samplers compete, its best cells."""
    by_set = summarise(scores, ["set", "sampler"], MEASURES)
    means = by_set.groupby("sampler", sort=False)[MEASURES].mean().reset_index()
    sets, judge = ", ".join(scores["set"].unique()), _judge(scores)
    claims = {
        f"The oversampler beats {contest.rival} in {contest.metric}": [contest]
        for rival in means["sampler"]
        for contest in _against(rival, scores)
    }
    return {
        "claims": (
            judge.table(claims),
            f"Whether natural-neighbour oversampling helps, paired over {sets}. {judge.rule}",
        ),
        "samplers": (
            means,
            f"An RBF support vector machine after each sampler: the mean over {sets}.",
            best_cells(means, MEASURES),
        ),
        "by_set": (
            by_set,
            f"Each set: mean ± standard deviation over {scores['fold'].nunique()} test folds.",
            best_cells(by_set, MEASURES, within=["set"]),
        ),
    }


def findings(scores: pd.DataFrame) -> Iterator[str]:
    """The results in sentences. One set gives no interval, and so none."""
    if _judge(scores).gives_verdicts:
        for rival in "none", "SMOTE":
            f1, g_mean, _ = _against(rival, scores)
            yield (
                f"Against {f1.rival}, over {scores['set'].nunique()} data sets, the oversampler "
                f"{effect(f1)}, and {effect(g_mean)}."
            )


def _judge(scores: pd.DataFrame) -> Judge:
    """Each data set counts as one fold, and they share no data."""
    return Judge(0, scores["set"].nunique() > 1, lambda name: name.replace("none", "no sampling"))


def _against(rival: str, scores: pd.DataFrame) -> list[Contest]:
    pair = scores[scores["sampler"].isin([OURS, rival])]
    means = pair.groupby(["set", "sampler"])[MEASURES].mean().rename_axis(["fold", "sampler"])
    return _judge(scores).contests(means.reset_index(), "sampler", OURS, MEASURES)
