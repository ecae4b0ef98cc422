"""The periods of a timed graph: how long one is, and what was known before it."""

import re
from math import isfinite

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.holdouts import HORIZON, Holdout, hide_future
from pulink.graph.data import Events
from pulink.graph.graph import Graph

DAY = 86_400
SECONDS = {"hours": 3600, "days": DAY, "weeks": 7 * DAY, "months": 30.4375 * DAY}
SECONDS["years"] = 12 * SECONDS["months"]
YEARS = (1500, 2100)  # times within these bounds are taken for years

_LENGTH = re.compile(r"(\d+\.?\d*(?:e\+?\d+)?|\.\d+)\s*([a-z]*)")


def period_length(horizon: str | float, events: Events) -> float:
    """A horizon such as "30d", "2 weeks" or 5, in the unit of the events' times."""
    found = _LENGTH.fullmatch(str(horizon).strip().lower())
    units = [unit for unit in SECONDS if found and found[2] and unit.startswith(found[2])]
    if (
        not found
        or (found[2] and not units)
        or not float(found[1])
        or not isfinite(float(found[1]))
    ):
        raise InputError(
            f"the horizon {horizon!r} is no length of time. Write it as 12h, 30d, 2w, 6m or 1y "
            "(hours, days, weeks, months, years), or as a number in the time column's own unit"
        )
    count = float(found[1])
    if not units:
        return count
    if events.dated:
        return count * SECONDS[units[0]]
    if in_years(events):
        return count * SECONDS[units[0]] / SECONDS["years"]
    raise InputError(
        f"the time column holds plain numbers, so {units[0]} mean nothing in it. Give the horizon "
        f"as a number in the column's own unit; the times span {np.ptp(events.time):,.10g}"
    )


def time_unit(events: Events) -> str | None:
    """What 1 means in the times, if that is known."""
    return "seconds" if events.dated else "years" if in_years(events) else None


def in_years(events: Events) -> bool:
    return not events.dated and YEARS[0] <= events.time[0] and events.time[-1] < YEARS[1]


def hide_period(graph: Graph, length: float | None, back: float = 0) -> Holdout:
    """The new links of the period that ended `back` periods ago, and the graph just before it.

    Without a `length`, a period lasts for as long as HORIZON of all links take to arrive.
    """
    assert graph.events is not None
    if length is None:
        return hide_future(graph, 1 - (back + 1) * HORIZON, 1 - back * HORIZON)
    start, stop = period_bounds(graph.events, length, back)
    hidden = graph.edges[(start < graph.first_times) & (graph.first_times <= stop)]
    return Holdout(graph.with_events(graph.events.time <= start), hidden)


def period_bounds(events: Events, length: float, back: float = 0) -> tuple[float, float]:
    """The period holds the times after the first, up to and including the second."""
    stop = events.time[-1] - back * length
    return stop - length, stop
