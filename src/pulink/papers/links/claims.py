"""The paper's claims, and three that its argument needs, judged on this run's folds."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from pulink.papers.links.labels import LEAK_NOTE, label
from pulink.papers.links.tables import Captioned, grouped
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Contest, Judge

BOTH = ["aupr_hard", "f1"]  # the metrics that the paper argues from
LOSSES = ["AUPR lost", "F1 lost"]
CONTROL = "Not tested in the paper"


def judge_claims(views: Views, trees: pd.DataFrame, judge: Judge) -> Captioned:
    """A row for each claim and protocol that this run has the cells for."""
    table = pd.concat(
        judge.table(
            _claims(replace(views, metrics=metrics), trees[trees.protocol == protocol], judge)
        ).assign(protocol=protocol)
        for protocol, metrics in views.metrics.groupby("protocol", sort=False)
    )[["claim", "protocol", "verdict", "evidence"]]
    caption = f"The link paper's claims. {judge.rule} {LEAK_NOTE}{views.remark}"
    return grouped(table, ["claim", "protocol"]), caption


def verdict_table(claims: pd.DataFrame) -> Captioned:
    """The claims without their evidence, with a column for each protocol."""
    table = claims.set_index(["claim", "protocol"]).verdict.unstack(sort=False)
    return table.reset_index(), f"The verdict on each of the link paper's claims. {LEAK_NOTE}"


def _claims(views: Views, trees: pd.DataFrame, judge: Judge) -> dict[str, list[Contest]]:
    contests = judge.contests
    networks, classifiers, controls = views.by_dataset, views.by_classifier, views.controls
    with_pu = classifiers.query("method != 'none'")
    weaker = classifiers.query("classifier in ['svm', 'lr', 'dt']")
    tuned = controls.query("method in ['standard', 'tuned']")
    losses = _losses_to_pollution(views.by_pollution)
    return {
        "Each PU method improves on the plain forest": over_plain(judge, networks, BOTH),
        "The forest is the best classifier under every PU method": (
            contests(with_pu, "classifier", "rf", BOTH, per="method")
        ),
        "Standard-PU is the best method on every network": (
            contests(networks, "method", "standard", BOTH, per="dataset")
        ),
        "SDNE is the best embedding under every PU method": (
            contests(views.by_embedding, "embedding", "sdne", BOTH, per="method")
        ),
        "Bagging-PU raises AUPR most for SVM, LR and DT": (
            contests(weaker, "method", "bagging", ["aupr_hard"], per="classifier")
        ),
        "Naive Bayes gains least from PU learning": (
            contests(_gains(classifiers), "classifier", "nb", ["AUPR gain"], lowest=True)
        ),
        "PU learning helps more as pollution grows": (
            over_plain(judge, losses, LOSSES, lowest=True)
        ),
        "Bagging-PU is the most stable under pollution": (
            contests(losses, "method", "bagging", LOSSES, lowest=True)
        ),
        "Performance peaks at d = 64": contests(views.by_dimension, "dimension", 64, BOTH),
        "Performance rises up to 100 trees": (
            contests(trees.query("trees in [10, 50, 100]"), "trees", 100, BOTH)
        ),
        f"{CONTROL}: PU learning improves the ranking": (
            over_plain(judge, networks, ["average_precision"])
        ),
        f"{CONTROL}: Standard-PU beats a tuned threshold": (
            contests(tuned, "method", "standard", BOTH, per="dataset")
        ),
        f"{CONTROL}: the model beats the classical scores": against_classical(judge, controls),
    }


def against_classical(judge: Judge, controls: pd.DataFrame) -> list[Contest]:
    """Standard-PU against the best score that needs no training, on each network."""
    rivals = controls.query("method == 'standard' or classifier.isna()")
    return judge.contests(rivals, "method", "standard", ["average_precision"], per="dataset")


def over_plain(
    judge: Judge, runs: pd.DataFrame, metrics: Sequence[str], lowest: bool = False
) -> list[Contest]:
    """Each PU method against no PU, on each network."""
    return [
        contest._replace(place=f"{label(method)} on {contest.place}")
        for method in runs.method.unique()
        for pair in [runs[runs.method.isin([method, "none"])]]
        for contest in judge.contests(pair, "method", method, metrics, "dataset", lowest)
    ]


def _gains(runs: pd.DataFrame) -> pd.DataFrame:
    """For each classifier and fold, what its best PU method adds to AUPR."""
    aupr = runs.pivot(index=["classifier", "fold"], columns="method", values="aupr_hard")
    return (aupr.drop(columns="none").max(axis=1) - aupr["none"]).reset_index(name="AUPR gain")


def _losses_to_pollution(runs: pd.DataFrame) -> pd.DataFrame:
    """For each method and fold, the fall from the lowest pollution level to the highest."""
    varied = runs.groupby("fold").filter(lambda fold: fold.hidden.nunique() > 1)
    levels = varied.sort_values("hidden", kind="stable").groupby(["dataset", "method", "fold"])
    losses = levels[BOTH].first() - levels[BOTH].last()
    return losses.set_axis(LOSSES, axis=1).reset_index()
