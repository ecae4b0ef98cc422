"""The plots of a run's tests, by title."""

from pulink.evaluation.verdict import MODEL
from pulink.predictor.report.checks import LINKS, TESTS, Facts, tests_of
from pulink.reporting.page.plots import Plot, backtest_plot, calibration_plot, precision_plot
from pulink.reporting.wording import in_words


def plots(facts: Facts) -> dict[str, Plot]:
    found, probabilities = {}, facts["probabilities_assume"] is not None
    if probabilities and facts["tested"]:
        found["Calibration on test results"] = calibration_plot(facts["tested"]["calibration"])
    for test in tests_of(facts):
        name = TESTS[test["test"]]
        if test["curves"]:
            curves = {in_words(score): values for score, values in test["curves"].items()}
            found[f"Precision on {name}"] = precision_plot(
                curves.pop("recall"), curves, test["chance"]
            )
        if probabilities and test["calibration"]:
            found[f"Calibration on {name}"] = calibration_plot(test["calibration"])
        if len(periods := [one for one in test["periods"] if one[MODEL] is not None]) > 1:
            lines = {MODEL: MODEL, "best_classical": in_words(test["best_classical"]["name"])}
            lines |= {"promised": "promised by the probabilities"} if probabilities else {}
            hits = {words: [one[key] for one in periods] for key, words in lines.items()}
            starts = [one["after"] for one in periods]
            found[f"Backtest of {LINKS[test['test']]}"] = backtest_plot(
                starts, hits, test["chance"]
            )
    return found
