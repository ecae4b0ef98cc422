"""Protocols that ask each method for every user's best items."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import ndcg_score

from pulink.config.study import Predictor, Protocol
from pulink.errors import InputError
from pulink.recommender.baselines import Popularity
from pulink.recommender.histories import ratings_graph
from pulink.study import layouts
from pulink.study.datasets import Dataset
from pulink.study.metrics import ListMetrics
from pulink.study.plan import plan_rows
from pulink.study.protocols import make_split
from pulink.study.scoring import score_splits
from pulink.study.tasks import load_tasks, load_truths, save_tasks, save_truths

PROTOCOL = Protocol(hide="random", test=0.3, against="lists", metrics=["recall_at_5", "ndcg_at_3"])
ENTRY = Predictor(use="pulink.recommender.baselines.Popularity").model_dump()


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    users, items = np.nonzero(
        np.random.default_rng(0).random((200, 30)) < np.linspace(0.1, 0.4, 30)
    )
    graph = ratings_graph(pd.DataFrame({"user": users, "item": items}))
    task, truth = make_split(Dataset(graph), PROTOCOL, 10, 0, 0)
    folder = tmp_path_factory.mktemp("lists")
    save_tasks([task], folder / "tasks.npz")
    save_truths([truth], folder / "truth.npz")
    return *load_tasks(folder / "tasks.npz"), *load_truths(folder / "truth.npz")


def test_lists_get_the_metrics_of_whole_rankings(split):
    task, truth = split
    (result,) = score_splits(ENTRY, "popularity", [task], 1, 0)
    metrics, graph = ListMetrics(truth, result["scores/popularity"], PROTOCOL), task.observed
    recalls, gains = [], []
    for user in task.users:
        pairs = graph.pairs.open_from(np.array([user]))
        linked = graph.pairs.is_among(pairs, truth.links)
        scores = graph.degrees[pairs[:, 1]] - pairs[:, 1] / 1000
        recalls.append(linked[np.argsort(-scores)[:5]].sum() / linked.sum())
        gains.append(ndcg_score([linked], [scores], k=3))
    assert metrics.parts("recall_at_5") == pytest.approx(recalls)
    assert metrics.parts("ndcg_at_3") == pytest.approx(gains)
    chance = ListMetrics(truth, None, PROTOCOL).value("recall_at_5")
    assert chance == pytest.approx(np.mean(5 / (30 - graph.degrees[task.users])))


@pytest.mark.parametrize(
    "spoil", [lambda rows: rows.repeat(2, axis=0), np.fliplr, np.ravel, lambda rows: rows + 0.5]
)
def test_faulty_lists_are_refused(split, monkeypatch, spoil):
    proper = Popularity.best_pairs
    monkeypatch.setattr(Popularity, "best_pairs", lambda *given: spoil(proper(*given)))
    with pytest.raises(InputError, match="best_pairs must return"):
        score_splits(ENTRY, "popularity", split[:1], 1, 0)


def test_only_the_predictors_that_name_a_test_of_lists_take_it(configured):
    study = configured("study: {run: [gowalla], predictors: {mine: {use: my.Model}}}").study
    (row,) = plan_rows(study, {})
    assert list(row.predictors) == ["recommender", "popularity", "similar_items"]


def test_lightgcns_files_number_users_and_items_apart(tmp_path):
    rated = sparse.csr_array([[1, 1, 0], [0, 0, 1]])
    sparse.save_npz(tmp_path / "train.npz", sparse.block_array([[None, rated], [rated.T, None]]))
    (tmp_path / "test.txt").write_text("0 2\n1 1 0\n")
    data = layouts.lightgcn(tmp_path / "train.npz", tmp_path / "test.txt")
    assert data.graph.edges.tolist() == [[0, 2], [0, 3], [1, 4]]
    assert data.test.tolist() == [[0, 4], [1, 2], [1, 3]]
