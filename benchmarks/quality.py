"""How good a contender's result is. One piece of code judges both sides."""

import numpy as np
from sklearn.metrics import average_precision_score, balanced_accuracy_score
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.preprocessing import normalize

from benchmarks.case import Quality
from pulink.evaluation.ndcg import list_hits, normalised_gain


def _cosine_precision(data: dict, vectors: np.ndarray) -> float:
    u, v = normalize(vectors)[data["test"].T]
    return average_precision_score(data["truth"], (u * v).sum(axis=1))


def _ndcg(data: dict, lists: np.ndarray) -> float:
    return normalised_gain(list_hits(data["hidden"], lists), data["hidden"]).mean()


PRECISION = Quality("AP", lambda data, scores: average_precision_score(data["truth"], scores))
COSINE_PRECISION = Quality("cosine AP", _cosine_precision)
CLUSTERING = Quality("clustering", lambda _, value: float(value), sign=0)
RMSE = Quality("RMSE", lambda data, ratings: rmse(data["truth"], ratings), sign=-1)
MEAN_RMSE = Quality("mean RMSE", lambda data, ratings: rmse(data["truth"].T, ratings.T), sign=-1)
BALANCE = Quality("balanced accuracy", lambda data, y: balanced_accuracy_score(data["truth"], y))
NDCG = Quality("NDCG@10", _ndcg)
KEPT = Quality("share kept", lambda _, share: float(share))
