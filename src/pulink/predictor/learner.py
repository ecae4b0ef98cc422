"""Telling held-out edges from unlabeled pairs: a logistic model, corrected by boosted trees.

The logistic model gives a smooth order, which small graphs and the top of a ranking need. The
trees add the interactions that it misses. Both take the log of the sampling rate as an offset,
so a score is the log odds among all pairs, not among the sampled ones.
"""

import numpy as np
import xgboost
from scipy.special import expit

from pulink.kernels import kernel
from pulink.predictor.sampling import Sample
from pulink.threads import Threads

PENALTY = 15.0
NEWTON_STEPS = 12
# Among pairs that are nearly all links the labels are noise, and the trees would shuffle them.
DAMPING = 0.6  # of the trees' correction, for scores well above LIKELY
LIKELY = -4.0
ROUNDS = 120
PATIENCE = 8
BINS = 64
BINNING_ROWS = 10_000
STOPPING_ROWS = 50_000
TREES = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # a margin of 0
    "max_depth": 5,
    "max_bin": BINS,
    "eta": 0.2,
    "min_child_weight": 5,
    "reg_lambda": 10,
    "colsample_bynode": 0.5,
    "nthread": 1,  # threads would change the order of sums
}


class Learner:
    """Two models, each trained on half of the pairs and stopped early on the other half."""

    def __init__(self, sample: Sample, seed: int, threads: Threads) -> None:
        features = sample.values
        some = features[:: 1 + len(features) // BINNING_ROWS]
        self._units = np.array([_unit(column) for column in some.T], np.float32)[:, None]
        squashed, second = self._squashed(features), _in_second_half(sample.pairs)
        self._models = threads.map(
            lambda training: _Model(sample, squashed, training, seed), [~second, second], "Learning"
        )

    def score(self, _pairs: np.ndarray, features: np.ndarray) -> np.ndarray:
        squashed = self._squashed(features)
        first, second = (model.score(features, squashed) for model in self._models)
        return (first + second) / 2

    def score_out_of_fold(self, pairs: np.ndarray, features: np.ndarray) -> np.ndarray:
        """Each pair's score from the model that cannot have been trained on it."""
        scores, second = np.empty(len(pairs), np.float32), _in_second_half(pairs)
        for model, rows in zip(self._models, (second, ~second), strict=True):
            scores[rows] = model.score(features[rows], self._squashed(features[rows]))
        return scores

    def _squashed(self, features: np.ndarray) -> np.ndarray:
        """A row for each feature, linear near 0 and logarithmic beyond."""
        return np.arcsinh(np.divide(features.T, self._units, order="C"))


class _Model:
    def __init__(
        self, sample: Sample, squashed: np.ndarray, training: np.ndarray, seed: int
    ) -> None:
        offset = -np.log(sample.rate)
        self._weights = _logistic(squashed, sample.linked, offset, training)
        linear = _linear(squashed, self._weights)

        def matrix(rows: np.ndarray, like: xgboost.DMatrix | None) -> xgboost.DMatrix:
            return xgboost.QuantileDMatrix(
                np.column_stack([sample.values[rows], linear[rows]]),
                sample.linked[rows],
                base_margin=(linear + offset)[rows],
                max_bin=BINS,
                ref=like,
                nthread=1,
            )

        taught = matrix(training, like=matrix(_thinned(training, BINNING_ROWS), like=None))
        trees = xgboost.train(
            TREES | {"seed": seed},
            taught,
            ROUNDS,
            evals=[(matrix(_thinned(~training, STOPPING_ROWS), like=taught), "rest")],
            early_stopping_rounds=PATIENCE,
            verbose_eval=False,
        )
        self._trees = trees[: trees.best_iteration + 1]

    def score(self, features: np.ndarray, squashed: np.ndarray) -> np.ndarray:
        linear = _linear(squashed, self._weights)
        stacked = np.vstack([features.T, linear]).T
        correction = self._trees.inplace_predict(stacked, predict_type="margin")
        return linear + correction * (1 - DAMPING * expit(linear - LIKELY))


def _in_second_half(pairs: np.ndarray) -> np.ndarray:
    """A coin toss that is the same whenever, and in whichever order, a pair comes up."""
    keys = (pairs.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return (keys[:, 0] * keys[:, 1]) >> np.uint64(63) == 1


def _thinned(mask: np.ndarray, most: int) -> np.ndarray:
    (rows,) = np.nonzero(mask)
    return rows[:: 1 + len(rows) // most]


def _unit(column: np.ndarray) -> float:
    """A small but ordinary magnitude of the feature."""
    sizes = np.abs(column[column != 0])
    return max(np.quantile(sizes, 0.2), 1e-12) if len(sizes) else 1.0


def _logistic(
    squashed: np.ndarray, linked: np.ndarray, offset: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Penalised logistic regression on `rows` by Newton's method; the intercept comes last."""
    mean, spread = squashed.mean(axis=1), squashed.std(axis=1) + 1e-2
    level = np.log(linked.sum() / (~linked).sum()) - offset.mean()
    design = np.ones((len(squashed) + 1, rows.sum()), np.float32)
    design[:-1] = (squashed[:, rows] - mean[:, None]) / spread[:, None]
    linked, offset = linked[rows], offset[rows] + np.float32(level)
    penalty = np.append(np.full(len(squashed), PENALTY), 0.1)

    def loss(weights: np.ndarray) -> float:
        margin = weights @ design + offset
        errors = np.logaddexp(0, np.where(linked, -margin, margin))
        return errors.sum(dtype=float) + penalty @ weights**2 / 2

    weights = np.zeros(len(design), np.float32)
    current = loss(weights)
    for _ in range(NEWTON_STEPS):
        chance = expit(weights @ design + offset)
        leverage = design * np.sqrt(chance * (1 - chance))
        gradient = design @ (chance - linked) + penalty * weights
        step = np.linalg.solve(leverage @ leverage.T + np.diag(penalty), gradient)
        step = step.astype(np.float32)
        while (reached := loss(weights - step)) > current:
            step /= 2
        weights -= step
        if current - reached < 1e-4 * current:
            break
        current = reached
    slopes = weights[:-1] / spread
    return np.append(slopes, weights[-1] + level - slopes @ mean).astype(np.float32)


@kernel()
def _linear(squashed: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Unlike BLAS, this rounds a pair's sum in the same way wherever the pair stands."""
    sums = np.full(squashed.shape[1], weights[-1])
    for feature in range(len(squashed)):
        for i in range(len(sums)):
            sums[i] += weights[feature] * squashed[feature, i]
    return sums
