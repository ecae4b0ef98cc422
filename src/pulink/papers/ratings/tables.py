"""The tables of one set of ratings, each with its caption."""

import pandas as pd

from pulink.papers.ratings import names
from pulink.papers.ratings.claims import judge_claims
from pulink.papers.verdicts import Judge
from pulink.reporting.tables import best_cells, summarise

COMPARED = [names.CONSTANT, names.PLAIN, names.ADAPTIVE, names.CHAIN, names.BAYESIAN]


def make_tables(
    sweeps: pd.DataFrame, models: pd.DataFrame, range_sums: pd.DataFrame, title: str, judge: Judge
) -> dict[str, tuple]:
    """For each name, the table, its caption and, where models compete, its best cells."""
    over = _over(models, title)
    by_rating = models.filter(like=names.BY_RATING).columns
    tuned = models[models["model"].isin([names.TUNED, names.ADAPTIVE, names.CHAIN, names.SHIFTED])]
    errors = summarise(models, ["model"], ["RMSE"])
    errors = errors.join(models.groupby("model")[by_rating].mean(), on="model")
    claims = judge_claims(sweeps, models, judge)
    return {
        "verdicts": (claims[["claim", "verdict"]], f"The verdict on each claim, on {title}."),
        "claims": (
            claims,
            f"The paper's claims and controls, on {title}. A gain is a fall in test RMSE. "
            + judge.rule,
        ),
        "models": (
            errors,
            f"Test RMSE, overall and by the true rating. {over}",
            best_cells(errors, lowest=["RMSE", *by_rating]),
        ),
        "sweeps": (
            summarise(
                sweeps.astype({"regularization": str}),
                ["figure", "regularization", "n_factors", "n_epochs"],
                ["RMSE"],
            ),
            f"The values of Figs 2 and 3: test RMSE of plain PMF. {over}",
        ),
        "tuning": (
            summarise(tuned, ["model"], ["xi2", "regularization", "synthetic ratings", "shift"]),
            f"Settings chosen on validation data, and the ratings that oversampling added. {over}",
        ),
        "intervals": (
            summarise(models[models["model"] == names.BAYESIAN], ["model"], ["coverage", "width"]),
            f"Share of test ratings inside the {names.COVERAGE:.0%} predictive interval. {over}",
        ),
        "swings": (
            _quantiles(range_sums),
            f"Range sums of each user's ratings in time order, as quantiles over users. {title}.",
        ),
    }


def table4(models: pd.DataFrame, title: str) -> tuple[pd.DataFrame, str, pd.DataFrame]:
    accuracies = _accuracies(models)
    caption = "Table 4. Test accuracy under each definition, on a scale of 1 to 5. "
    best = best_cells(accuracies[COMPARED].T, highest=list(accuracies.index)).T
    return accuracies, caption + _over(models, title), best


def _over(models: pd.DataFrame, title: str) -> str:
    return f"{title}; mean ± standard deviation over {models['split'].nunique()} splits."


def _accuracies(models: pd.DataFrame) -> pd.DataFrame:
    values = models.set_index(["split", "model"]).filter(like=names.ACCURACY)
    values.columns = values.columns.str.removeprefix(names.ACCURACY).rename("definition")
    runs = values.stack().unstack("model").loc[:, values.columns, :].reset_index()
    return summarise(runs, ["definition"], COMPARED)


def _quantiles(range_sums: pd.DataFrame) -> pd.DataFrame:
    levels = {"least": 0, "lower quartile": 0.25, "median": 0.5, "upper quartile": 0.75, "most": 1}
    table = range_sums.drop(columns="user").quantile(list(levels.values()), interpolation="lower")
    return table.set_axis(pd.Index(levels, name="quantile")).reset_index()
