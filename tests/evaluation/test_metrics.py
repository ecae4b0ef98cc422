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
    assert Ranking(linked, scores).metrics(weights) == pytest.approx(
        {
            "roc_auc": metrics.roc_auc_score(linked, scores, sample_weight=weights),
            "average_precision": metrics.average_precision_score(
                linked, scores, sample_weight=weights
            ),
        }
    )
