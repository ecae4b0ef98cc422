"""From scores to metrics, leads, tables and conclusions."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import (
    auc,
    average_precision_score,
    ndcg_score,
    precision_recall_curve,
    roc_auc_score,
)

from pulink import read_graph
from pulink.config.study import Predictor, Protocol, StudyNetwork
from pulink.errors import InputError
from pulink.ratings.generate import generate_ratings
from pulink.study.datasets import Dataset
from pulink.study.measure import Scored, measure_row
from pulink.study.plan import Row
from pulink.study.protocols import make_split
from pulink.study.report import read_results, write_report
from pulink.study.scoring import score_splits
from pulink.study.tasks import Truth
from pulink.study.validation import validated_and_real

PAIRS = np.column_stack(np.triu_indices(45, 1))
RECORDS = Path(__file__).parents[2] / "resources" / "records.csv"


def contest(noises, *, splits=5, hide="random", dataset="usair"):
    """A row in which each method's score is the truth, plus so much noise."""
    rng = np.random.default_rng(0)
    count = splits if hide == "random" else 1
    draws = rng.random((count, 2, len(PAIRS)))
    truths = [Truth(a < 0.3, np.ones(len(PAIRS)), b < 0.8) for a, b in draws]
    errors = rng.normal(size=(splits, len(PAIRS)))
    results = {
        name: [
            {f"scores/{name}": truths[n % count].linked + noise * errors[n]}
            | {"seconds": 1 + noise, "wall_seconds": 9}
            for n in range(splits)
        ]
        for name, noise in noises.items()
    }
    row = Row(
        dataset=dataset,
        name="seal",
        network=StudyNetwork(title="A & B", source="USAir.mat", layout="seal"),
        protocol=Protocol(hide=hide, metrics=["roc_auc", "aupr"]),
        splits=splits,
        predictors={name: Predictor(use="x.Y", edges_only=name == "bare") for name in noises},
    )
    return row, truths, results, measure_row(row, [PAIRS] * count, truths, results, "pulink")


def test_metrics_match_scikit_learn_on_all_and_on_warm_pairs():
    _, truths, results, (metrics, _) = contest({"pulink": 1})
    (linked, _, warm), scores = truths[3], results["pulink"][3]["scores/pulink"]
    line = metrics.set_index("split").loc[3]
    precision, recall, _ = precision_recall_curve(linked, scores)
    assert line.roc_auc == pytest.approx(roc_auc_score(linked, scores))
    assert line.aupr == pytest.approx(auc(recall, precision))
    expected = average_precision_score(linked[warm], scores[warm])
    assert line.warm_average_precision == pytest.approx(expected)
    assert line.hits_at_20 == pytest.approx(np.mean(scores[linked] > np.sort(scores[~linked])[-20]))
    assert line.precision_at_100 == pytest.approx(linked[np.argsort(-scores)[:100]].mean())


def test_a_constant_score_earns_no_trapezoid_area():
    linked = np.arange(len(PAIRS)) < 50
    truth = Truth(linked, np.ones(len(PAIRS)), linked)
    assert Scored(PAIRS, truth, np.zeros(len(PAIRS))).value("aupr") < 2 * linked.mean()


@pytest.mark.parametrize(("hide", "splits"), [("random", 5), ("given", 1), ("given", 3)])
def test_leads_tell_a_gain_from_none_and_from_a_loss(hide, splits):
    noises = {"pulink": 1, "poor": 3, "twin": 1, "better": 0.4}
    metrics, leads = contest(noises, splits=splits, hide=hide)[3]
    assert leads.outcome.tolist() == ["ahead", "level", "behind"]
    means = metrics.groupby("method").roc_auc.mean()
    assert leads.lead.tolist() == pytest.approx((means.pulink - means[leads.method]).tolist())


def test_ndcg_is_the_mean_over_users_with_a_hidden_item():
    ratings = generate_ratings(20, 30, 200, seed=0).assign(time=range(200))
    graph = read_graph(ratings, columns=("user", "item"), bipartite=True, time="time")
    task, truth = make_split(Dataset(graph), Protocol(hide="latest", against="all"), 10**6, 0, 0)
    scores = truth.linked + np.random.default_rng(0).normal(size=len(task.pairs))
    rows = [task.pairs[:, 0] == user for user in np.unique(task.pairs[truth.linked, 0])]
    expected = [ndcg_score([truth.linked[own]], [scores[own]], k=10) for own in rows]
    assert Scored(task.pairs, truth, scores).value("ndcg_at_10") == pytest.approx(np.mean(expected))


def test_the_real_precision_is_that_of_the_scored_model(graph):
    bare = replace(graph, weights=None, events=None, attributes=())
    task, truth = make_split(Dataset(bare), Protocol(hide="random", against="all"), 10**6, 0, 0)
    entry = Predictor(use="pulink.LinkPredictor").model_dump()
    scored = Scored(task.pairs, truth, score_splits(entry, "p", [task], 1, 0)[0]["scores/p"]).warm()
    table = validated_and_real(task.observed, task.pairs[truth.linked], 0).set_index("top")
    assert table.real[1000] == pytest.approx(scored.value("precision_at_1000"), abs=0.002)
    assert table.validated[1000] == pytest.approx(table.real[1000], rel=0.5)


def test_two_predictors_cannot_share_a_method():
    row, truths, results, _ = contest({"pulink": 1})
    with pytest.raises(InputError, match="two predictors"):
        measure_row(row, [PAIRS] * 5, truths, results | {"other": results["pulink"]}, "pulink")


def report(folder, noises, checks=(), datasets=("usair",)):
    rows, _, _, tables = zip(*(contest(noises, dataset=name) for name in datasets), strict=True)
    metrics, leads = map(pd.concat, zip(*tables, strict=True))
    files = [folder / "metrics.csv", folder / "leads.csv"]
    metrics.to_csv(files[0], index=False)
    leads.to_csv(files[1], index=False)
    write_report(read_results(rows, *files, checks, RECORDS, "pulink"), {"gnn": "pyg"}, folder)
    return (folder / "conclusions.md").read_text()


def test_the_conclusions_report_a_win(tmp_path):
    place = {"dataset": "usair", "protocol": "seal", "top": [100], "claimed": None}
    pd.DataFrame(place | {"validated": 0.5, "real": 0.25}).to_csv(tmp_path / "check.csv")
    text = report(tmp_path, {"pulink": 0.2, "poor": 2.6, "bare": 1}, [tmp_path / "check.csv"])
    assert "ahead of every rival in 1 of 1 test, level in 0 and behind in 0" in text
    assert "for poor." in text
    assert "help in 1 of 1 test" in text
    assert "best published figure listed here in 1 of 1" in text
    assert "0.500 and 0.250 on A \\& B" in text
    assert "gnn was left out" in text
    latex = (tmp_path / "tables" / "protocol-seal.tex").read_text()
    assert ["textbf" in line for line in latex.splitlines() if "A \\& B" in line] == [1, 0, 0]


def test_the_conclusions_report_a_loss(tmp_path):
    text = report(tmp_path, {"pulink": 1, "poor": 3, "better": 0.4}, (), ["usair", "ns", "pb"])
    assert "ahead of every rival in 0 of 3 tests, level in 0 and behind in 3" in text
    assert "poor: pulink is ahead in 3 of 3 tests, and takes 0.5 times this rival's CPU" in text
    assert "SEAL's 3 networks" in text and "against 0.967." in text
    assert "for better" in text
    assert "It trails SEAL" in text
    overview = pd.read_csv(tmp_path / "tables" / "overview.csv").iloc[0]
    assert (overview["Strongest rival"], overview.Verdict) == ("better", "behind")
