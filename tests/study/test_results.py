"""From scores to metrics, leads, tables and conclusions."""

from dataclasses import replace
from pathlib import Path

import networkx as nx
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
from pulink.study.measure import measure_row
from pulink.study.metrics import Metrics
from pulink.study.plan import Row, table_names
from pulink.study.protocols import make_split
from pulink.study.report import read_results, write_report
from pulink.study.scoring import score_splits
from pulink.study.standings import BASELINES
from pulink.study.tasks import Truth
from pulink.study.validation import validated_and_real

PAIRS = np.column_stack(np.triu_indices(45, 1))
RECORDS = Path(__file__).parents[2] / "resources" / "records.csv"


def contest(noises, *, splits=5, hide="random", dataset="usair", tally=None):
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
        protocol=Protocol(hide=hide, tally=tally, metrics=["roc_auc", "aupr"]),
        splits=splits,
        predictors={
            name: Predictor(use=BASELINES if name == "l3" else "x.Y", edges_only=name == "bare")
            for name in noises
        },
    )
    return row, truths, results, measure_row(row, truths, results, "pulink")


def test_metrics_match_scikit_learn_on_all_and_on_warm_pairs():
    _, truths, results, (metrics, _) = contest({"pulink": 1})
    (linked, _, warm, _), scores = truths[3], results["pulink"][3]["scores/pulink"]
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
    assert (
        Metrics(truth, np.zeros(len(PAIRS)), Protocol(hide="random")).value("aupr")
        < 2 * linked.mean()
    )


@pytest.mark.parametrize(("hide", "splits"), [("random", 5), ("given", 1), ("given", 3)])
def test_leads_tell_a_gain_from_none_and_from_a_loss(hide, splits):
    noises = {"pulink": 1, "poor": 3, "twin": 1, "better": 0.4}
    metrics, leads = contest(noises, splits=splits, hide=hide)[3]
    assert leads.outcome.tolist() == ["ahead", "level", "behind"]
    means = metrics.groupby("method").warm_roc_auc.mean()
    assert leads.lead.tolist() == pytest.approx((means.pulink - means[leads.method]).tolist())


@pytest.mark.parametrize("most", [10**6, 200])
def test_ndcg_is_the_mean_over_whole_lists_even_where_not_all_pairs_fit(most):
    ratings = generate_ratings(20, 30, 200, seed=0).assign(time=range(200))
    graph = read_graph(ratings, columns=("user", "item"), bipartite=True, time="time")
    protocol = Protocol(hide="latest", against="all", metrics=["ndcg_at_10"])
    task, truth = make_split(Dataset(graph), protocol, most, 0, 0)
    scores = truth.linked + np.random.default_rng(0).normal(size=len(task.pairs))
    users = np.unique(task.pairs[truth.linked, 0])
    rows = [task.pairs[:, 0] == user for user in users]
    assert [own.sum() for own in rows] == (30 - task.observed.degrees[users]).tolist()
    assert len(task.pairs) <= most
    expected = [ndcg_score([truth.linked[own]], [scores[own]], k=10) for own in rows]
    assert Metrics(truth, scores, protocol).value("ndcg_at_10") == pytest.approx(np.mean(expected))


def test_each_link_is_ranked_among_its_own_non_edges_as_a_count_would_have_it():
    graph = read_graph(nx.powerlaw_cluster_graph(400, 1, 0.5, seed=0))
    protocol = Protocol(hide="random", test=0.2, against="hard")
    task, truth = make_split(Dataset(graph), protocol, 10**6, 0, 0)
    scores = np.round(3 * truth.linked + np.random.default_rng(0).normal(size=len(task.pairs)), 1)
    ranks, warm = [], []
    for number in range(truth.linked.sum()):
        rows = truth.lists[truth.lists[:, 0] == number, 1]
        (link,), others = rows[truth.linked[rows]], scores[rows[~truth.linked[rows]]]
        assert len(others) == 500
        ranks.append(1 + (sum(others > scores[link]) + sum(others >= scores[link])) / 2)
        warm.append(truth.warm[link])
    ranks, metrics = np.array(ranks), Metrics(truth, scores, protocol)
    assert metrics.value("mrr") == pytest.approx(np.mean(1 / ranks))
    assert metrics.value("hits_at_3") == pytest.approx(np.mean(ranks <= 3))
    assert metrics.warm.value("mrr") == pytest.approx(np.mean(1 / ranks[warm]))
    assert np.isnan(metrics.value("average_precision"))


@pytest.mark.parametrize(("cold", "wins"), [(False, range(2)), (True, range(10, 21))])
def test_knowing_that_a_bare_node_owns_a_hidden_link_wins_nothing_on_random_graphs(cold, wins):
    row = contest({"pulink": 1, "l3": 1})[0]
    row = row.model_copy(update={"protocol": Protocol(hide="random", test=0.2, cold=cold)})
    verdicts = []
    for seed in range(20):
        graph = read_graph(nx.to_pandas_edgelist(nx.gnm_random_graph(1000, 800, seed)))
        splits = [make_split(Dataset(graph), row.protocol, 10**6, seed, n) for n in range(5)]
        times, rng = {"seconds": 1, "wall_seconds": 1}, np.random.default_rng(seed)
        results = {
            name: [
                {f"scores/{name}": knows * ~truth.warm + rng.random(len(task.pairs))} | times
                for task, truth in splits
            ]
            for name, knows in [("pulink", 1), ("l3", 0)]
        }
        verdicts += [
            *measure_row(row, [truth for _, truth in splits], results, "pulink")[1].verdict
        ]
    assert verdicts.count("ahead") in wins


def test_the_real_precision_is_that_of_the_scored_model(graph):
    bare = replace(graph, weights=None, events=None, attributes=())
    task, truth = make_split(Dataset(bare), Protocol(hide="random", against="all"), 10**6, 0, 0)
    entry = Predictor(use="pulink.LinkPredictor").model_dump()
    scores = score_splits(entry, "p", [task], 1, 0)[0]["scores/p"]
    scored = Metrics(truth, scores, Protocol(hide="random")).warm
    table = validated_and_real(task.observed, task.pairs[truth.linked], 0).set_index("top")
    assert table.real[1000] == pytest.approx(scored.value("precision_at_1000"), abs=0.002)
    assert table.validated[1000] == pytest.approx(table.real[1000], rel=0.5)


def test_two_predictors_cannot_share_a_method():
    row, truths, results, _ = contest({"pulink": 1})
    with pytest.raises(InputError, match="two predictors"):
        measure_row(row, truths, results | {"other": results["pulink"]}, "pulink")


def report(folder, contests, checks=()):
    rows, _, _, tables = zip(*contests, strict=True)
    metrics, leads = map(pd.concat, zip(*tables, strict=True))
    files = [folder / "metrics.csv", folder / "leads.csv"]
    metrics.assign(observed_links=9, set_aside="Set aside X.").to_csv(files[0], index=False)
    leads.to_csv(files[1], index=False)
    write_report(read_results(rows, *files, checks, RECORDS, "pulink"), {"gnn": "pyg"}, folder)
    written = {path.stem: len(pd.read_csv(path)) for path in folder.glob("tables/*.csv")}
    assert set(written) == set(table_names(rows, has_records=rows[0].dataset == "usair"))
    assert all(written.values())
    return (folder / "conclusions.md").read_text()


def test_the_conclusions_report_a_win_and_what_validation_promised(tmp_path):
    check = {"dataset": "usair", "protocol": "seal", "top": [100, 1000], "claimed": None}
    check |= {"validated": [0.92, 0.1], "real": [0.32, 0.2]}
    check |= {"validated_ratio": 3, "validated_outcome": "ahead"}
    pd.DataFrame(check).to_csv(tmp_path / "check.csv")
    won = contest({"pulink": 0.2, "l3": 2.6, "bare": 1}, hide="later", splits=1)
    text = report(tmp_path, [won], [tmp_path / "check.csv"])
    means = won[3][0].set_index("method").warm_roc_auc
    assert text.startswith(f"- seal: pulink's ROC AUC is {means.pulink / means.l3:.2f} times")
    assert "ahead in 1, level in 0 and behind in 0" in text
    assert "helps in 1 of 1 test" in text
    assert "best published figure listed here in 1 of 1" in text
    assert "top 100, validation promised more links than came in 1 of 1" in text
    assert "0.92 against 0.32, on A \\& B" in text
    assert "at 3.00 times the best baseline's" in text
    assert "B: Set aside X." in text and "gnn did not run" in text
    latex = (tmp_path / "tables" / "protocol-seal.tex").read_text()
    assert ["textbf" in line for line in latex.splitlines() if "ROC AUC &" in line] == [1, 0, 0]


def test_the_tallies_are_apart_and_a_published_result_spoils_a_win(tmp_path):
    contests = [
        contest({"pulink": 1, "l3": 3, "other": 2}),
        contest({"pulink": 1, "l3": 3, "other": 0.4}, dataset="ns", tally="discoveries"),
        contest({"pulink": 1, "l3": 0.4, "other": 3}, dataset="pb", tally="discoveries"),
    ]
    text = report(tmp_path, contests)
    means = [one[3][0].groupby("method").warm_roc_auc.mean() for one in contests[1:]]
    ratio = np.prod([mean.pulink / mean.l3 for mean in means]) ** 0.5
    assert f"{ratio:.2f} times the best baseline's, as a geometric mean over 2 networks" in text
    opening = "against the strongest rival, pulink is ahead in 0, level in 0 and behind in"
    assert f"Real discoveries, 2 tests: {opening} 2" in text
    assert f"Hidden links, 1 test: {opening} 0" in text
    assert "In 1 more it is ahead, but below a published result." in text
    assert "SEAL's 3 networks" in text and "against 0.967." in text
    overview = pd.read_csv(tmp_path / "tables" / "overview.csv")
    assert overview["Strongest rival"].tolist() == ["other", "Paths of three (L3)", "other"]
    table = pd.read_csv(tmp_path / "tables" / "protocol-seal.csv").query("Metric == 'ROC AUC'")
    assert table["Mean rank"].tolist() == pytest.approx([5 / 3, 7 / 3, 2], 1e-5)
    assert table.ns.tolist() == pytest.approx(means[0][["pulink", "l3", "other"]].tolist(), 1e-5)


@pytest.mark.parametrize("noises", [{"pulink": 1}, {"katz": 1, "l3": 2}])
def test_a_row_without_a_rival_or_without_the_focus_gets_no_verdict(tmp_path, noises):
    text = report(tmp_path, [contest(noises, dataset="mine")])
    assert ("not judged" if "pulink" in noises else "study.focus names") in text
