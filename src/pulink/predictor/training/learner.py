"""Fitting a `Scorer` that tells held-out links from unlabeled pairs.

Both of its stages take the log of the sampling rate as an offset, so a score is the log odds among
all pairs, not among the sampled ones.
"""

from typing import Any, NamedTuple

import numpy as np
import xgboost
from scipy.special import expit

from pulink.predictor.features.block import Columns
from pulink.predictor.ranking.scorer import Scorer, add_linear, in_second_half, squashed
from pulink.predictor.ranking.trees import Boosting, Trees
from pulink.threads import Threads

PENALTY = 15.0
NEWTON_STEPS = 12
REFITS = 3  # of a monotone logistic model
ROUNDS = 120
STAGE = 8  # rounds, which are kept if they help on the other half
BINS = 64
BINNING_ROWS = 3000
STOPPING_ROWS = 50_000
TREES = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # a margin of 0
    "max_bin": BINS,
    "reg_lambda": 10,
    "colsample_bynode": 0.5,
    "nthread": 1,  # threads would change the order of sums
}


class Examples(NamedTuple):
    """Held-out links and unlabeled pairs, described by a graph that lacks those links."""

    pairs: np.ndarray
    linked: np.ndarray
    rate: np.ndarray  # how often such a pair is expected to be drawn as unlabeled
    columns: Columns


def learn(examples: Examples, boosting: Boosting, seed: int, threads: Threads) -> Scorer:
    """Two models, each trained on half of the pairs and stopped early on the other half."""
    features = list(examples.columns.values())
    units = np.array([_unit(values[:: 1 + len(values) // BINNING_ROWS]) for values in features])
    second, offset = in_second_half(examples.pairs), -np.log(examples.rate, dtype=np.float32)

    def half(rows: np.ndarray) -> _Half:
        matrix = squashed([values.take(rows) for values in features], units)
        return _Half(matrix, examples.linked[rows], offset[rows])

    halves = threads.map(half, [np.flatnonzero(~second), np.flatnonzero(second)], "Learning")
    level = np.log((examples.linked.sum() + 0.5) / ((~examples.linked).sum() + 0.5)) - offset.mean()
    settings: dict[str, Any] = TREES | boosting._asdict() | {"seed": seed}
    damping, penalty = settings.pop("damping"), PENALTY + settings.pop("shrinkage") * len(offset)
    monotone = settings.pop("monotone")

    def fit(i: int) -> tuple[np.ndarray, Trees]:
        taught, other = halves[i], halves[1 - i]
        if not monotone:
            weights = _logistic(taught, level, penalty)
            return weights, _boost(taught, other, weights, settings)
        rising = taught.rising()
        weights = _monotone_logistic(taught, level, penalty, rising)
        signs = {"monotone_constraints": (*map(int, rising), 1)}
        return weights, _boost(taught, other, weights, settings | signs)

    models = threads.map(fit, (0, 1), "Learning")
    weights, trees = zip(*models, strict=True)
    return Scorer(np.array(list(examples.columns)), units, damping, np.array(weights), trees)


class _Half(NamedTuple):
    matrix: np.ndarray
    linked: np.ndarray
    offset: np.ndarray

    def rising(self) -> np.ndarray:
        """A mask of the features whose mean is higher among the links."""
        return self.matrix[:-1] @ (self.linked - self.linked.sum() / max(len(self.linked), 1)) > 0

    def thinned(self, most: int) -> "_Half":
        step = 1 + len(self.linked) // most
        return _Half(self.matrix[:, ::step].copy(), self.linked[::step], self.offset[::step])


def _boost(taught: _Half, other: _Half, weights: np.ndarray, settings: dict[str, Any]) -> Trees:
    """Trees that correct the logistic model with these `weights`."""

    def table(half: _Half, bins: xgboost.DMatrix | None) -> xgboost.DMatrix:
        margin = add_linear(half.matrix, weights) + half.offset
        return xgboost.QuantileDMatrix(
            half.matrix.T, half.linked, base_margin=margin, max_bin=BINS, ref=bins, nthread=1
        )

    rows = table(taught, bins=table(taught.thinned(BINNING_ROWS), None))
    booster, stages = xgboost.Booster(settings, [rows]), [Trees.empty()]
    other = other.thinned(STOPPING_ROWS)
    margin = add_linear(other.matrix, weights) + other.offset
    loss = _log_loss(margin, other.linked)
    for start in range(0, ROUNDS, STAGE):
        for number in range(start, start + STAGE):
            booster.update(rows, number)
        stage = Trees.of(booster[start:])
        margin += stage.margin(other.matrix)
        loss, before = _log_loss(margin, other.linked), loss
        if loss >= before:
            break
        stages.append(stage)
    return Trees(*map(np.concatenate, zip(*stages, strict=True)))


def _log_loss(margin: np.ndarray, linked: np.ndarray) -> float:
    errors = np.where(linked, -margin, margin)
    return float((errors.clip(0) + np.log1p(np.exp(-np.abs(errors).clip(0, 50)))).sum(dtype=float))


def _unit(values: np.ndarray) -> float:
    sizes = np.abs(values[values != 0].astype(float))
    return max(np.partition(sizes, len(sizes) // 5)[len(sizes) // 5], 1e-12) if len(sizes) else 1.0


def _monotone_logistic(
    half: _Half, level: float, strength: float, rising: np.ndarray
) -> np.ndarray:
    """`_logistic`, fitted again without those of the `rising` features that get a negative weight.

    Such a weight rests on a difference of like features, which changes once no link is hidden.
    """
    weights = _logistic(half, level, strength)
    kept = np.ones(len(weights), bool)
    for _ in range(REFITS):
        if not (against := np.append(rising, False) & (weights < 0)).any():
            break
        kept[against], weights[against] = False, 0
        weights[kept] = _logistic(half._replace(matrix=half.matrix[kept]), level, strength)
    return weights


def _logistic(half: _Half, level: float, strength: float) -> np.ndarray:
    """Penalised logistic regression by Newton's method, from an intercept of `level`."""
    features, linked, offset = half.matrix[:-1], half.linked, half.offset + np.float32(level)
    count = max(len(linked), 1)
    mean = features.sum(axis=1) / count
    design = np.ones(half.matrix.shape, np.float32)
    design[:-1] = features - mean[:, None]
    spread = np.sqrt(np.einsum("ij,ij->i", design[:-1], design[:-1]) / count) + 1e-2
    design[:-1] /= spread[:, None]
    penalty = np.append(np.full(len(features), strength), 0.1)

    def loss(weights: np.ndarray) -> float:
        return _log_loss(weights @ design + offset, linked) + penalty @ weights**2 / 2

    weights = np.zeros(len(design), np.float32)
    current = loss(weights)
    for _ in range(NEWTON_STEPS):
        chance = expit(weights @ design + offset)
        leverage = design * np.sqrt(chance * (1 - chance) + np.float32(1e-12))
        gradient = design @ (chance - linked) + penalty * weights
        step = np.linalg.solve(leverage @ leverage.T + np.diag(penalty), gradient)
        step = step.astype(np.float32)
        while (reached := loss(weights - step)) > current:
            step /= 2
        weights -= step
        if current - reached <= 1e-4 * current:
            break
        current = reached
    slopes = weights[:-1] / spread
    return np.append(slopes, weights[-1] + level - slopes @ mean).astype(np.float32)
