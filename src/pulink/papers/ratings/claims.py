"""The paper's claims about ratings, judged by a run's own results."""

from collections.abc import Iterator

import pandas as pd

from pulink.papers.oversampling.verdicts import Claim, claim_of_gain
from pulink.papers.ratings import names

BEST_LAMBDAS = 0.05, 0.1
BEST_DIMENSIONS = 5, 20  # the paper's text names both
PUBLISHED_ACCURACY = 0.92


def judge(sweeps: pd.DataFrame, models: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame([*_of_sweeps(sweeps), *_of_models(models), _of_accuracy(models)])


def _of_sweeps(sweeps: pd.DataFrame) -> Iterator[Claim]:
    fig2, fig3 = (sweeps[sweeps["figure"] == name] for name in names.SWEEPS)
    errors = fig2.pivot(index="split", columns="regularization", values="RMSE")
    inside = errors.columns.to_series().between(*BEST_LAMBDAS)
    claim = "RMSE is lowest for lambda from {} to {}".format(*BEST_LAMBDAS)
    yield from _is_lowest(claim, errors, list(errors.columns[inside]), "lambda")

    most = fig3["n_epochs"].max()
    curves = fig3.pivot_table(index="n_epochs", columns="n_factors", values="RMSE")
    worst = (curves.drop(most).min() - curves.loc[most]).fillna(0).idxmin()
    errors = fig3[fig3["n_factors"] == worst].pivot(
        index="split", columns="n_epochs", values="RMSE"
    )
    claim = f"More iterations lower RMSE at every dimension (the weakest case is {worst})"
    yield from _is_lowest(claim, errors, [most], "iteration")

    longest = fig3[fig3["n_epochs"] == most]
    errors = longest.pivot(index="split", columns="n_factors", values="RMSE")
    claim = "RMSE first falls and then rises with the dimension"
    yield from _is_lowest(claim, errors, list(errors.columns[1:-1]), "dimension")
    for best in errors.columns.intersection(BEST_DIMENSIONS):
        yield from _is_lowest(f"Dimension {best} is best", errors, [best], "dimension")


def _is_lowest(claim: str, errors: pd.DataFrame, favoured: list, unit: str) -> Iterator[Claim]:
    """The best of the favoured columns against the best of the rest, if the run has both."""
    means = errors.mean()
    if 0 < len(favoured) < len(means):
        ours, rival = means[favoured].idxmin(), means.drop(favoured).idxmin()
        yield claim_of_gain(
            claim,
            errors[rival] - errors[ours],
            f"RMSE {means[ours]:.4f} at {unit} {ours:g}, {means[rival]:.4f} at {rival:g}",
        )


def _of_models(models: pd.DataFrame) -> Iterator[Claim]:
    for claim, ours, rival, measure in [
        ("Adaptive weights beat plain PMF", names.ADAPTIVE, names.PLAIN, "RMSE"),
        ("Adaptive weights beat an equally tuned plain PMF", names.ADAPTIVE, names.TUNED, "RMSE"),
        ("Oversampling lowers the overall error", names.CHAIN, names.ADAPTIVE, "RMSE"),
        ("Oversampling helps on low ratings", names.CHAIN, names.ADAPTIVE, names.LOW_RMSE),
        ("Oversampling beats a shift that helps as much", names.CHAIN, names.SHIFTED, "RMSE"),
    ]:
        errors = models.pivot(index="split", columns="model", values=measure)
        context = f"{measure} {errors[ours].mean():.4f} against {errors[rival].mean():.4f}"
        yield claim_of_gain(claim, errors[rival] - errors[ours], context)


def _of_accuracy(models: pd.DataFrame) -> Claim:
    means = models.set_index("model").filter(like=names.ACCURACY).groupby("model").mean()
    chain, constant = means.loc[names.CHAIN], means.loc[names.CONSTANT]
    return Claim(
        f"Mining accuracy is above {PUBLISHED_ACCURACY}",
        "cannot be checked",
        f"the paper defines no accuracy; the whole chain scores {chain.min():.2f} to "
        f"{chain.max():.2f} under {len(chain)} definitions and passes under "
        f"{(chain > PUBLISHED_ACCURACY).sum()}; a constant passes under "
        f"{(constant > PUBLISHED_ACCURACY).sum()}",
    )
