"""The models of one train/test split: the paper's two sweeps, and the tuned comparison."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from pulink.errors import InputError
from pulink.papers.ratings import names
from pulink.papers.ratings.measures import Scale, measure, rmse
from pulink.ratings.bayesian import BayesianPMF
from pulink.ratings.oversampled import OversampledPMF
from pulink.ratings.pmf import PMF, AdaptivePMF
from pulink.ratings.stars import is_low
from pulink.seeds import derive_seed

FEWEST_RATINGS = 100
SHIFTS = sorted(np.linspace(-0.5, 0.5, 401), key=abs)  # as shares of the scale


@dataclass(frozen=True)
class Split:
    train: pd.DataFrame
    test: pd.DataFrame

    @classmethod
    def draw(cls, ratings: pd.DataFrame, share: float, random: np.random.Generator) -> "Split":
        kept = len(ratings) - round(share * len(ratings))
        if kept in (0, len(ratings)):
            raise InputError(f"{len(ratings)} ratings are too few to hold out a share of {share}")
        order = random.permutation(len(ratings))
        return cls(ratings.iloc[order[:kept]], ratings.iloc[order[kept:]])

    @property
    def truth(self) -> np.ndarray:
        return self.test["rating"].to_numpy()

    @property
    def queries(self) -> pd.DataFrame:
        return self.test[["user", "item"]]

    def predict(self, model: Any) -> np.ndarray:
        """Fit `model` on the training part, and predict the other."""
        return model.fit(self.train[["user", "item"]], self.train["rating"]).predict(self.queries)

    def error(self, model: PMF) -> float:
        return rmse(self.predict(model), self.truth)


def run_split(
    ratings: pd.DataFrame,
    number: int,
    part: str,
    *,
    seed: int,
    test_share: float,
    pmf: Mapping[str, Any],
    adaptive: Mapping[str, Any],
    bayesian: Mapping[str, Any],
    sweeps: Mapping[str, Sequence[float]],
    tuning: Mapping[str, Any],
) -> pd.DataFrame:
    """On the split of this number: the test errors of "fig2" or "fig3", or the "models"."""
    if len(ratings) < FEWEST_RATINGS or ratings["rating"].nunique() < 2:
        raise InputError(
            f"the experiments need at least {FEWEST_RATINGS} ratings of at least 2 values; "
            f"these are {len(ratings)} of {ratings['rating'].nunique()}"
        )
    random = np.random.default_rng([number, seed])
    split = Split.draw(ratings, test_share, random)
    validation = Split.draw(split.train, tuning["validation_share"], random)
    state = derive_seed(seed, "ratings", number)
    plain = PMF(**pmf, random_state=state)
    if part in names.SWEEPS:
        return pd.DataFrame(_sweep(split, plain, part, sweeps)).assign(split=number)
    boosted = AdaptivePMF(**pmf, **adaptive, random_state=state)
    sampled = BayesianPMF(**bayesian, random_state=state)

    scale = Scale.of(ratings["rating"].to_numpy())
    models = [
        {"model": name, **details, **measure(predicted, split.truth, scale)}
        for name, predicted, details in _compare(split, validation, plain, boosted, sampled, tuning)
    ]
    return pd.DataFrame(models).assign(split=number)


def _sweep(
    split: Split, plain: PMF, figure: str, grids: Mapping[str, Sequence[float]]
) -> Iterator[dict]:
    varied = names.SWEEPS[figure]
    for values in product(*(grids[name] for name in varied)):
        model = clone(plain).set_params(**dict(zip(varied, values, strict=True)))
        settings = {name: getattr(model, name) for name in grids}
        yield {"figure": figure, **settings, "RMSE": split.error(model)}


def _compare(
    split: Split,
    validation: Split,
    plain: PMF,
    adaptive: AdaptivePMF,
    bayesian: BayesianPMF,
    tuning: Mapping[str, Any],
) -> Iterator[tuple[str, np.ndarray, dict[str, float]]]:
    """Each model's name, its test predictions, and what was chosen for it on validation data."""
    yield names.CONSTANT, np.full(len(split.test), split.train["rating"].mean()), {}
    yield names.PLAIN, split.predict(plain), {}

    grid = [
        {"xi2": xi2, "regularization": penalty}
        for xi2, penalty in product(tuning["xi2"], tuning["regularization"])
    ]
    best = min(grid, key=lambda point: validation.error(with_fixed_weight(plain, **point)))
    yield names.TUNED, split.predict(with_fixed_weight(plain, **best)), best

    best = min(grid, key=lambda point: validation.error(clone(adaptive).set_params(**point)))
    adaptive = clone(adaptive).set_params(**best)
    predicted = split.predict(adaptive)
    yield names.ADAPTIVE, predicted, best

    chain = OversampledPMF(embedder=plain, estimator=adaptive, random_state=plain.random_state)
    yield names.CHAIN, split.predict(chain), {"synthetic ratings": len(chain.synthetic_)}

    scale = adaptive.scale_
    low = is_low(validation.truth, scale)
    shift = matching_shift(
        *(validation.predict(model)[low] for model in (adaptive, chain)),
        truth=validation.truth[low],
        scale=scale,
    )
    yield names.SHIFTED, np.clip(predicted + shift, *scale), {"shift": shift}

    predicted = split.predict(bayesian)
    lows, highs = bayesian.predict_interval(split.queries, names.COVERAGE).T
    covered = (lows <= split.truth) & (split.truth <= highs)
    yield names.BAYESIAN, predicted, {"coverage": covered.mean(), "width": (highs - lows).mean()}


def with_fixed_weight(plain: PMF, xi2: float, regularization: float) -> PMF:
    """The plain PMF that takes the steps of an adaptive one whose weights all stay at `xi2`."""
    return clone(plain).set_params(
        learning_rate=plain.learning_rate * xi2, regularization=regularization / xi2
    )


def matching_shift(
    predicted: np.ndarray, rival: np.ndarray, *, truth: np.ndarray, scale: tuple[float, float]
) -> float:
    """The constant that, added to `predicted`, brings its error closest to the rival's."""
    goal = np.square(rival - truth).sum()
    return min(
        (share * (scale[1] - scale[0]) for share in SHIFTS),
        key=lambda shift: abs(np.square(np.clip(predicted + shift, *scale) - truth).sum() - goal),
    )
