import numpy as np
import pandas as pd
import pytest

from pulink import InputError, LinkPredictor, read_graph
from pulink.predictor.ranking.ranker import PERIOD, train
from pulink.predictor.report.plots import plots
from pulink.predictor.report.summary import summarise
from pulink.predictor.training.folds import hidden_periods
from pulink.predictor.validation.backtest import (
    check_backtest,
    checked_horizon,
    last_periods,
    period_trial,
)
from pulink.threads import Threads


@pytest.fixture(scope="module")
def log():
    """Twenty years of links within groups."""
    rng = np.random.default_rng(0)
    ends = rng.integers(25, size=(1400, 2)) + 25 * rng.integers(8, size=(1400, 1))
    rows = pd.DataFrame(ends, columns=["source", "target"])
    return rows.assign(year=rng.integers(2001, 2021, len(rows))).query("source != target")


@pytest.fixture(scope="module")
def graph(log):
    return read_graph(log, time="year")


@pytest.mark.parametrize("length", [None, 1, 2.5])
def test_periods_follow_each_other_and_see_nothing_of_their_future(graph, length):
    later = graph
    for observed, hidden in last_periods(graph, length, 5):
        assert len(observed.edges) + len(hidden) == len(later.edges) > len(observed.edges)
        born = graph.first_times[graph.pairs.is_among(graph.edges, hidden)]
        assert observed.events.time.max() < born.min()
        later = observed


@pytest.mark.parametrize("length", [1, 4])
def test_training_takes_periods_of_the_horizons_length(graph, length):
    for (observed, hidden), *_ in hidden_periods(graph, length):
        born = graph.first_times[graph.pairs.is_among(graph.edges, hidden)]
        assert set(born - observed.events.time.max()) == set(range(1, length + 1))


@pytest.mark.parametrize("length", [None, 60, 200])
def test_no_event_after_a_cut_reaches_the_training_for_its_period(length):
    rng = np.random.default_rng(0)
    ends = (np.arange(800)[:, None] // 4 + rng.integers(30, size=(800, 2))) % 100  # activity drifts
    rows = pd.DataFrame(ends, columns=["source", "target"]).assign(time=np.arange(800))
    rows = rows.query("source != target").assign(weight=1 + ends[ends[:, 0] != ends[:, 1], 0] % 5)
    graph = read_graph(rows, time="time")
    period = last_periods(graph, length, 1)[0]
    tried = period_trial(train(graph, 0, Threads(), length), period, is_last=True)
    past = read_graph(rows[rows["time"] <= period.observed.events.time[-1]], time="time")
    assert PERIOD in tried.ranker.scorers and np.array_equal(past.ids, graph.ids)
    assert np.array_equal(tried.scores, train(past, 0, Threads(), length).score(tried.pairs))


@pytest.mark.parametrize(
    ("horizon", "periods", "words"),
    [
        ("10y", 1, "10 years is too long for a history of 19 years"),
        ("30d", 1, "too short: new links are recorded at least 1 year apart"),
        ("soon", 1, "no length of time"),
        ("4y", 4, "at most 3 can be tested"),
        (None, 12, "too short for a backtest"),
        (None, 0, "1 to 50"),
    ],
)
def test_what_the_history_cannot_support_is_refused(graph, horizon, periods, words):
    with pytest.raises(InputError, match=words):
        check_backtest(graph, checked_horizon(graph, horizon), periods)


def test_a_horizon_needs_times(log):
    with pytest.raises(InputError, match="--time"):
        LinkPredictor(horizon="1y").fit(log[["source", "target"]])


def test_a_backtest_rests_on_all_its_periods_and_the_horizon_is_saved(graph, tmp_path):
    LinkPredictor(horizon="1y").fit(graph).save(tmp_path / "model")
    model = LinkPredictor.load(tmp_path / "model")
    summary = summarise(model, model.validate(backtest=3))
    test = summary["validation"]
    assert [one["after"] for one in test["periods"]] == ["2017", "2018", "2019"]
    assert test["held_out_edges"] == np.sum(graph.first_times > 2017)
    real = [one["pulink"] for one in test["periods"]]
    assert test["pulink"]["precision_at_100"] == pytest.approx(np.mean(real), 1e-4)
    assert "each of the last 3 periods" in summary["verdict"][0]
    assert "within the next 1 year," in summary["verdict"][-1]
    assert model.rank_links(None)["probability"].sum() == pytest.approx(
        np.sum(graph.first_times == 2020), rel=0.25
    )
    assert [len(line) for line in plots(summary)["Backtest of new links"].lines.values()] == [
        3,
        3,
        3,
        2,
    ]


def test_where_every_link_comes_with_a_new_node_the_list_is_of_missing_links():
    rng = np.random.default_rng(0)
    rows = [(new, old, new) for new in range(5, 150) for old in rng.choice(new, 4, replace=False)]
    citations = pd.DataFrame(rows, columns=["citing", "cited", "day"])
    model = LinkPredictor().fit(citations, time="day", directed=True)
    links, summary = model.rank_links(), summarise(model, model.validate(brief=True))
    assert len(links) == 1000 and np.isfinite(links["score"]).all()
    assert summary["verdict"][0].startswith("Every new link of the last period came with a new")
    assert summary["validation"]["test"] == "hidden" and summary["probabilities_assume"] is None
