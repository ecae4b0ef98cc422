"""The plots of a run's tests, by title."""

from pulink.predictor.report.checks import Facts
from pulink.reporting.page.plots import Plot, calibration_plot, precision_plot
from pulink.reporting.wording import in_words

TESTS = {"hidden": "hidden links", "last_period": "the last period", "later": "links found later"}


def plots(facts: Facts) -> dict[str, Plot]:
    found, calibrated = {}, {"test results": facts["tested"]}
    for test in (facts["validation"], facts["later"]):
        if test and test["curves"]:
            curves = {in_words(name): values for name, values in test["curves"].items()}
            plot = precision_plot(curves.pop("recall"), curves, test["chance"])
            found[f"Precision on {TESTS[test['test']]}"] = plot
            calibrated[TESTS[test["test"]]] = test
    for name, test in calibrated.items():
        if facts["probabilities_assume"] and test and test["calibration"]:
            found[f"Calibration on {name}"] = calibration_plot(test["calibration"])
    return found
