"""LinkPredictor beside the paper's methods and the classical scores, with paired intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from pulink.evaluation.metrics import RANKING_METRICS, Ranking
from pulink.evaluation.splits import TEST, Splits

CAPTION = (
    "Rankings under leak_free, with edges hidden at random or mostly between nodes of low degree. "
    "The lead is LinkPredictor's average precision less that row's, with a 95% interval from "
    "resampling the test pairs."
)


def paired_table(
    splits: Splits, scores: Mapping[str, Sequence[np.ndarray]], resamples: int, seed: int
) -> pd.DataFrame:
    """A row for each method in `scores`: its mean metrics over folds, and the predictor's lead."""
    rankings = {
        method: [Ranking(*fold) for fold in zip(splits.test_labels(), folds, strict=True)]
        for method, folds in scores.items()
    }

    def measure(weights: np.ndarray) -> pd.DataFrame:
        by_fold = [weights[roles == TEST] for roles in splits.roles]
        return pd.DataFrame(
            {
                method: pd.DataFrame(map(Ranking.metrics, folds, by_fold)).mean()
                for method, folds in rankings.items()
            }
        ).T

    def leads(metrics: pd.DataFrame) -> pd.Series:
        precision = metrics.average_precision
        return (precision["predictor"] - precision).drop("predictor")

    # The Bayesian bootstrap: no weight is zero, so no resample lacks a class. A pair keeps its
    # weight in every method and repeat, which pairs the differences.
    rng = np.random.default_rng(seed)
    n_pairs = len(splits.pairs)
    resampled = pd.DataFrame(
        leads(measure(rng.exponential(size=n_pairs))) for _ in range(resamples)
    )
    table = measure(np.ones(n_pairs))[RANKING_METRICS]
    table = table.assign(
        lead=leads(table), lead_low=resampled.quantile(0.025), lead_high=resampled.quantile(0.975)
    )
    return table.rename_axis("method").reset_index()
