"""Plots of shares, which plots.html.jinja draws as SVG."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

from pulink.reporting.page.render import percent

FEWEST_PAIRS = 5  # in a bin of a calibration plot
Z = 1.96  # for an interval of 95%


class Axis(NamedTuple):
    title: str
    ticks: list[float]  # from 0 to the axis's end
    labels: list[str]


class Plot(NamedTuple):
    x: Axis
    y: Axis
    lines: dict[str, Sequence[tuple[float, float]]]  # the last is the line to compare with
    dots: Sequence[tuple[float, float, float, float]] = ()  # x, y, and the ends of y's interval


def precision_plot(
    recalls: Sequence[float], precisions: Mapping[str, Sequence[float]], chance: float
) -> Plot:
    lines = {name: list(zip(recalls, values, strict=True)) for name, values in precisions.items()}
    return Plot(
        _axis("Share of the test's links found", 1),
        _axis("Share of the list that is right", max(chance, *map(max, precisions.values()))),
        {**lines, "chance": [(0, chance), (1, chance)]},
    )


def calibration_plot(bins: Sequence[Mapping[str, float]]) -> Plot:
    """Each bin has its number of `pairs`, their mean `predicted` chance, and the share `found`."""
    dots = [
        (one["predicted"], one["found"], *_wilson(one["found"], one["pairs"]))
        for one in bins
        if one["pairs"] >= FEWEST_PAIRS
    ]
    axis = _axis("Probability given", max(map(max, dots), default=1))
    diagonal = [(0, 0), (axis.ticks[-1], axis.ticks[-1])]
    return Plot(axis, axis._replace(title="Share that were links"), {"exact": diagonal}, dots)


def backtest_plot(
    starts: Sequence[str], precisions: Mapping[str, Sequence[float | None]], chance: float
) -> Plot:
    """Each line has a precision at 100, or None, for each of two or more periods."""
    lines = {
        name: [(at, value) for at, value in enumerate(values) if value is not None]
        for name, values in precisions.items()
    }
    last, highest = len(starts) - 1, max(value for line in lines.values() for _, value in line)
    labels = [start if at in (0, last) else "" for at, start in enumerate(starts)]
    return Plot(
        Axis("Period after", [*range(len(starts))], labels),
        _axis("Right in the top 100", max(highest, chance)),
        {name: line for name, line in lines.items() if line}
        | {"chance": [(0, chance), (last, chance)]},
    )


def _wilson(share: float, count: float) -> tuple[float, float]:
    """Wilson's interval for a share of `count` trials."""
    spread = Z * sqrt(count * share * (1 - share) + Z**2 / 4)
    low, high = ((count * share + Z**2 / 2 + side) / (count + Z**2) for side in (-spread, spread))
    return low, min(high, 1)


def _axis(title: str, highest: float) -> Axis:
    """From 0 to at least `highest`, in at most five round steps."""
    highest = max(highest, 1e-4)
    unit = 10 ** floor(log10(highest / 5))
    step = next(size * unit for size in (1, 2, 5, 10) if 5 * size * unit >= highest)
    ticks = [step * i for i in range(ceil(round(highest / step, 9)) + 1)]
    return Axis(title, ticks, [*map(percent, ticks)])
