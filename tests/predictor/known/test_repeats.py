import numpy as np
import pandas as pd
import pytest

from pulink import InputError, read_graph
from pulink.predictor.known.checks import validate_repeats
from pulink.predictor.known.listing import with_repeats
from pulink.predictor.known.repeats import decayed_counts, repeat_scores
from pulink.predictor.ranking import tables
from pulink.predictor.ranking.ranker import train
from pulink.predictor.validation.probability import find_basis
from pulink.threads import Threads

WEEK = 7


def messages(seed=0):
    """Each pair writes at its own rate, for some weeks after it first does."""
    rng = np.random.default_rng(seed)
    pairs, born = rng.integers(60, size=(700, 2)), rng.uniform(0, 200, 700)
    rows = np.arange(700).repeat(1 + rng.poisson(rng.lognormal(1, 1, 700)))
    table = pd.DataFrame(pairs[rows], columns=["source", "target"])
    table["time"] = born[rows] + rng.exponential(20, len(rows))
    return table[table.time < 200]


@pytest.fixture(scope="module")
def ranker():
    return train(read_graph(messages(), time="time", directed=True), 0, Threads())


def test_decayed_counts_match_a_sum_over_the_rows(ranker):
    graph, rows = ranker.graph, messages().query("source != target and time <= 150")
    sums = np.exp((rows.time - 150) / (3 * WEEK)).groupby([rows.source, rows.target]).sum()
    expected = [sums.get(tuple(ids), 0) for ids in graph.ids[graph.edges].astype(int)]
    assert decayed_counts(graph, 150, WEEK)["decayed_count_3"] == pytest.approx(expected)


def test_no_event_after_a_cut_reaches_its_scores(ranker):
    graph = ranker.graph
    before = graph.with_events(graph.events.time <= 150)
    whole, cut = (repeat_scores(one, WEEK, 0, Threads(), now=150) for one in (graph, before))
    assert whole[graph.first_times <= 150] == pytest.approx(cut, abs=1e-4)


def test_repeats_are_foreseen_as_often_as_promised(ranker):
    found = validate_repeats(ranker, WEEK, periods=2)
    assert len(found.rounds) == 2 and found.verdict.beats_chance("pulink")
    hits = found.metrics.at["precision_at_100", "pulink"]
    assert np.mean([one["precision_at_100"] for one in found.promised.values()]) == pytest.approx(
        hits, rel=0.25
    )


def test_every_kind_of_list_ranks_repeats_and_new_links_together(ranker):
    graph, none, nodes = ranker.graph, ranker.graph.edges[:0], np.arange(5)
    both, basis = with_repeats(ranker, find_basis(ranker, None, None), 20)
    listed = tables.best_first(tables.likeliest(both, 600, none), 600)
    table = tables.link_table(both, listed, np.arange(600), basis)
    assert np.array_equal(table["repeat"], graph.pairs.is_link(listed[0]))
    assert 100 < table["repeat"].sum() < 600 and table.probability.is_monotonic_decreasing
    asked = tables.asked_table(both, table[["source", "target"]], none, basis)
    assert np.array_equal(asked.score, table.score)
    each = tables.best_of_nodes(both, nodes, 15, (0, 1), none)
    assert np.array_equal(each[0], tables.all_partners(both, nodes, 15, none, 0)[0])


def test_a_log_without_repeats_is_refused():
    graph = read_graph(messages().drop_duplicates(["source", "target"]), time="time", directed=True)
    with pytest.raises(InputError, match="recorded again"):
        repeat_scores(graph, WEEK, 0, Threads())
