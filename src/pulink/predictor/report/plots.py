"""The plots of a run's tests, by title."""

from pulink.evaluation.verdict import MODEL
from pulink.predictor.report.checks import TESTS, Facts
from pulink.reporting.page.plots import Plot, backtest_plot, calibration_plot, precision_plot
from pulink.reporting.wording import in_words


def plots(facts: Facts) -> dict[str, Plot]:
    found, calibrated = {}, {"test results": facts["tested"]}
    for test in (facts["validation"], facts["later"]):
        if test and test["curves"]:
            curves = {in_words(name): values for name, values in test["curves"].items()}
            plot = precision_plot(curves.pop("recall"), curves, test["chance"])
            found[f"Precision on {TESTS[test['test']]}"] = plot
            calibrated[TESTS[test["test"]]] = test
    test = facts["validation"]
    if len(periods := [one for one in test["periods"] if one[MODEL] is not None]) > 1:
        names = {MODEL: MODEL, "best_classical": in_words(test["best_classical"]["name"])}
        names |= (
            {"promised": "promised by the probabilities"} if facts["probabilities_assume"] else {}
        )
        hits = {words: [one[name] for one in periods] for name, words in names.items()}
        found["Backtest"] = backtest_plot([one["after"] for one in periods], hits, test["chance"])
    for name, test in calibrated.items():
        if facts["probabilities_assume"] and test and test["calibration"]:
            found[f"Calibration on {name}"] = calibration_plot(test["calibration"])
    return found
