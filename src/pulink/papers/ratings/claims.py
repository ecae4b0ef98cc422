"""The paper's claims about ratings, judged by a run's own results."""

from collections.abc import Iterator

import pandas as pd

from pulink.papers.findings import effect, verdict_sentences
from pulink.papers.ratings import names
from pulink.papers.verdicts import NO_VERDICT, Contest, Judge

BEST_LAMBDAS = 0.05, 0.1
BEST_DIMENSIONS = 5, 20  # the paper's text names both
PUBLISHED_ACCURACY = 0.92
# A claim's favoured model, its rival and the measure.
DUELS = {
    "Adaptive weights beat plain PMF": (names.ADAPTIVE, names.PLAIN, "RMSE"),
    "Oversampling lowers the overall error": (names.CHAIN, names.ADAPTIVE, "RMSE"),
    "Oversampling helps on low ratings": (names.CHAIN, names.ADAPTIVE, names.LOW_RMSE),
}
CONTROLS = {  # which the paper does not run
    "Adaptive weights beat an equally tuned plain PMF": (names.ADAPTIVE, names.TUNED, "RMSE"),
    "Oversampling beats a shift that helps as much": (names.CHAIN, names.SHIFTED, "RMSE"),
}


def judge_claims(sweeps: pd.DataFrame, models: pd.DataFrame, judge: Judge) -> pd.DataFrame:
    duels = {claim: _duel(models, judge, *duel) for claim, duel in (DUELS | CONTROLS).items()}
    table = judge.table(_of_sweeps(sweeps.rename(columns={"split": "fold"}), judge) | duels)
    table.loc[len(table)] = [
        f"Mining accuracy is above {PUBLISHED_ACCURACY}",
        "cannot be checked" if judge.gives_verdicts else NO_VERDICT,
        _accuracy_evidence(models),
    ]
    return table


def findings(models: pd.DataFrame, claims: pd.DataFrame, judge: Judge) -> Iterator[str]:
    """The results in sentences."""
    errors = models.groupby("model")["RMSE"].mean()
    yield (
        f"Plain PMF predicts held-out ratings with an error (RMSE) of {errors[names.PLAIN]:.3f}, "
        f"Bayesian PMF with {errors[names.BAYESIAN]:.3f}, and a constant with "
        f"{errors[names.CONSTANT]:.3f}."
    )
    for weights in _duel(models, judge, names.ADAPTIVE, names.TUNED, "RMSE"):
        yield f"Against equal tuning, adaptive weighting {effect(weights)}."
    sampling = _duel(models, judge, names.CHAIN, names.ADAPTIVE, "RMSE", names.LOW_RMSE)
    yield f"Oversampling the rarer ratings {', and '.join(map(effect, sampling))}."
    yield from verdict_sentences(claims[~claims.claim.isin(list(CONTROLS))])


def _duel(
    models: pd.DataFrame, judge: Judge, ours: str, rival: str, *measures: str
) -> list[Contest]:
    pair = models[models["model"].isin([ours, rival])].rename(columns={"split": "fold"})
    return judge.contests(pair, "model", ours, measures, lowest=True)


def _of_sweeps(sweeps: pd.DataFrame, judge: Judge) -> dict[str, list[Contest]]:
    def lowest(
        runs: pd.DataFrame, setting: str, favoured: pd.Series, per: str | None = None
    ) -> list[Contest]:
        """The best setting among the `favoured` rows against the best of the rest."""
        if not favoured.any():
            return []
        runs = runs.assign(setting=runs[setting].map(f"{names.SETTINGS[setting]} {{:g}}".format))
        best = runs[favoured].groupby("setting")["RMSE"].mean().idxmin()
        runs = runs[~favoured | (runs["setting"] == best)]
        return judge.contests(runs, "setting", best, ["RMSE"], per, lowest=True)

    fig2, fig3 = (sweeps[sweeps["figure"] == name] for name in names.SWEEPS)
    fig3 = fig3.assign(place=fig3["n_factors"].map("dimension {}".format))
    last = fig3["n_epochs"] == fig3["n_epochs"].max()
    sizes = fig3["n_factors"][last]
    return {
        "RMSE is lowest for lambda from {} to {}".format(*BEST_LAMBDAS): (
            lowest(fig2, "regularization", fig2["regularization"].between(*BEST_LAMBDAS))
        ),
        "More iterations lower RMSE at every dimension": lowest(fig3, "n_epochs", last, "place"),
        "RMSE first falls and then rises with the dimension": (
            lowest(fig3[last], "n_factors", sizes.between(sizes.min(), sizes.max(), "neither"))
        ),
        **{
            f"Dimension {best} is best": lowest(fig3[last], "n_factors", sizes == best)
            for best in BEST_DIMENSIONS
        },
    }


def _accuracy_evidence(models: pd.DataFrame) -> str:
    means = models.set_index("model").filter(like=names.ACCURACY).groupby("model").mean()
    chain, constant = means.loc[names.CHAIN], means.loc[names.CONSTANT]
    return (
        f"The paper defines no accuracy. The whole chain scores {chain.min():.2f} to "
        f"{chain.max():.2f} under {len(chain)} definitions and passes under "
        f"{(chain > PUBLISHED_ACCURACY).sum()}; a constant passes under "
        f"{(constant > PUBLISHED_ACCURACY).sum()}."
    )
