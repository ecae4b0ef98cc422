"""The tables of the comparison of samplers, each with its caption."""

import pandas as pd

from pulink.papers.oversampling.verdicts import claim_of_gain
from pulink.reporting.tables import summarise

OURS = "natural neighbours"
MEASURES = ["F1", "G-mean", "AUC"]


def make_tables(scores: pd.DataFrame) -> dict[str, tuple[pd.DataFrame, str]]:
    by_set = summarise(scores, ["set", "sampler"], MEASURES)
    sets = ", ".join(scores["set"].unique())
    return {
        "claims": (
            _judge(by_set),
            f"Whether natural-neighbour oversampling helps, paired over these sets: {sets}.",
        ),
        "samplers": (
            by_set.groupby("sampler", sort=False)[MEASURES].mean().reset_index(),
            f"An RBF support vector machine after each sampler: the mean over {sets}.",
        ),
        "by_set": (
            by_set,
            f"Each set: mean ± standard deviation over {scores['fold'].nunique()} test folds.",
        ),
    }


def _judge(by_set: pd.DataFrame) -> pd.DataFrame:
    means = by_set.pivot(index="set", columns="sampler", values=MEASURES)
    claims = []
    for rival in by_set["sampler"].unique():
        for measure in MEASURES if rival != OURS else []:
            ours, theirs = means[measure, OURS], means[measure, rival]
            claims.append(
                claim_of_gain(
                    f"The oversampler beats {rival.replace('none', 'no sampling')} in {measure}",
                    ours - theirs,
                    f"{ours.mean():.4f} against {theirs.mean():.4f}, "
                    f"higher on {(ours > theirs).sum()} of {len(means)} sets",
                )
            )
    return pd.DataFrame(claims)
