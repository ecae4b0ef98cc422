import pytest
from scipy.stats import binomtest

from pulink.reporting.page.pdf import plots_pdf
from pulink.reporting.page.plots import calibration_plot, precision_plot
from pulink.reporting.page.render import figure, percent


@pytest.mark.parametrize("found", [0, 3, 20])
def test_a_dots_bar_is_wilsons_interval(found):
    bins = [{"pairs": pairs, "predicted": 0.1, "found": found / 20} for pairs in (20, 2)]
    ((_, _, *bar),) = calibration_plot(bins).dots
    assert bar == pytest.approx(binomtest(found, 20).proportion_ci(method="wilson"), abs=1e-4)


@pytest.mark.parametrize(("highest", "end"), [(1, 1), (0.81, 1), (0.3, 0.3), (0.0043, 0.005)])
def test_an_axis_ends_at_a_round_number_above_its_lines(highest, end):
    ticks = precision_plot([0.5, 1], {"ours": [highest, 0]}, chance=1e-5).y.ticks
    assert ticks[-1] == pytest.approx(end) and len(ticks) <= 6


def test_a_pdf_has_a_page_for_each_plot_and_the_same_bytes_each_time():
    plots = {
        "a": precision_plot([0.5, 1], {"ours": [0.8, 0.1]}, chance=0.01),
        "b": calibration_plot([{"pairs": 20, "predicted": 0.1, "found": 0.2}]),
    }
    assert b"/Count 2" in plots_pdf(plots) == plots_pdf(plots)
    assert b"/Count 1" in plots_pdf({})


def test_small_and_large_figures_keep_their_digits():
    assert [*map(figure, (0.5, -0.000123, 0))] == ["0.500", "-0.00012", "0.000"]
    assert [*map(percent, (1, 0.996, 0.354, 0.00042, 0))] == [
        "100%",
        "99.6%",
        "35%",
        "0.042%",
        "0%",
    ]
