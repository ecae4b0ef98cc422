import numpy as np
import pytest
from sklearn import metrics

from pulink.evaluation.metrics import Ranking, all_metrics


@pytest.mark.parametrize("seed", range(15))
def test_metrics_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    linked = np.append([True, False], rng.random(200) < rng.random())
    scale = [1, 0.1, 99][seed % 3]  # some, none and all predicted positive
    scores = (scale * (0.1 + rng.random(202) + 0.3 * linked)).round(1)
    called = scores > 0.5
    precision, recall, _ = metrics.precision_recall_curve(linked, called)
    assert all_metrics(linked, scores) == pytest.approx(
        {
            "aupr_hard": metrics.auc(recall, precision),
            "auc_hard": metrics.roc_auc_score(linked, called),
            "f1": metrics.f1_score(linked, called),
            "accuracy": metrics.accuracy_score(linked, called),
            "roc_auc": metrics.roc_auc_score(linked, scores),
            "average_precision": metrics.average_precision_score(linked, scores),
        }
    )
    weights = rng.exponential(size=202)
    assert Ranking(linked, scores, weights).metrics() == pytest.approx(
        {
            "roc_auc": metrics.roc_auc_score(linked, scores, sample_weight=weights),
            "average_precision": metrics.average_precision_score(
                linked, scores, sample_weight=weights
            ),
        }
    )


@pytest.mark.parametrize("seed", range(10))
def test_rank_metrics_match_brute_force_under_ties(seed):
    rng = np.random.default_rng(seed)
    links, others = rng.integers(2, 12, 15), rng.integers(0, 10, 30)
    ranking = Ranking(np.arange(45) < 15, np.append(links, others))
    places = [1 + sum(others > link) + sum(others == link) / 2 for link in links]
    assert ranking.mrr() == pytest.approx(np.mean([1 / place for place in places]))
    for k in (1, 5, 30):
        assert ranking.hits_at(k) == pytest.approx(np.mean(links > sorted(others)[-k]))
    assert ranking.hits_at(31) == 1


def test_precision_at_a_depth_shares_out_ties():
    ranking = Ranking(np.array([0, 1, 0, 0, 0, 1], bool), np.array([0, 1, 1, 1, 1, 2]))
    assert ranking.precision_at(3) == pytest.approx((1 + 2 / 4) / 3)
    assert ranking.precision_at(6) == pytest.approx(2 / 6)
    assert np.isnan(ranking.precision_at(7))
    assert ranking.precision_at_recall(np.array([0.5, 0.6, 1])) == pytest.approx([1, 0.4, 0.4])


def test_a_weight_counts_as_so_many_pairs():
    rng = np.random.default_rng(0)
    linked, scores, weights = rng.random(99) < 0.3, rng.integers(0, 40, 99), rng.integers(1, 5, 99)
    weighted = Ranking(linked, scores, weights)
    repeated = Ranking(linked.repeat(weights), scores.repeat(weights))
    for metric in (Ranking.mrr, lambda r: r.hits_at(20), lambda r: r.precision_at(20)):
        assert metric(weighted) == pytest.approx(metric(repeated))


@pytest.mark.parametrize("metric", [Ranking.roc_auc, Ranking.average_precision])
def test_pseudo_values_give_the_metrics_standard_error(metric):
    rng, linked = np.random.default_rng(0), np.arange(1000) < 100
    rankings = [Ranking(linked, rng.normal(size=1000) + 1.5 * linked) for _ in range(150)]
    values = np.array([ranking.pseudo_values(metric) for ranking in rankings])
    assert values.mean(axis=1) == pytest.approx([metric(ranking) for ranking in rankings])
    errors = values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])
    assert errors.mean() == pytest.approx(values.mean(axis=1).std(), rel=0.2)


def test_links_that_were_hidden_together_count_once_in_the_standard_error():
    rng = np.random.default_rng(0)
    links, others = rng.normal(1, size=20), rng.normal(size=400)
    once = Ranking(np.arange(420) < 20, np.append(links, others))
    scores, groups = np.append(links.repeat(5), others), np.arange(20).repeat(5)
    copied = Ranking(np.arange(500) < 100, scores, groups=groups)
    np.testing.assert_allclose(*(one.pseudo_values(Ranking.roc_auc) for one in (once, copied)))
