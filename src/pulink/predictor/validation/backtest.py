"""Tests on a timed graph's last periods, each foreseen from the history before it."""

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.holdouts import FOLDS, HORIZON, Holdout, hide_future
from pulink.evaluation.periods import hide_period, period_bounds, period_length, time_unit
from pulink.graph.graph import Graph
from pulink.predictor.limits import FEWEST_EDGES, can_learn
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.trials import FEWEST_LINKS, Round, Trial, is_testable, run_trial
from pulink.reporting.wording import duration

MOST_PERIODS = 50


def checked_horizon(graph: Graph, horizon: str | float | None) -> float | None:
    """Its length in the unit of the times, if the history holds such periods to learn from."""
    if horizon is None:
        return None
    if (events := graph.events) is None:
        raise InputError("a horizon needs the links' times. Pass --time COLUMN too")
    length, unit, first = period_length(horizon, events), time_unit(events), graph.first_times
    if not _has_history(graph, length, 0):
        raise InputError(
            f"the horizon of {duration(length, unit)} is too long for a history of "
            f"{duration(np.ptp(events.time), unit)}: it takes some links to begin with, then a "
            "period to learn from and one to test on"
        )
    step, recent = np.diff(np.unique(first)).min(), hide_period(graph, FOLDS * length)
    if length < step:
        raise InputError(
            f"the horizon of {duration(length, unit)} is too short: new links are recorded at "
            f"least {duration(step, unit)} apart"
        )
    if len(recent.hidden) < FEWEST_LINKS:
        raise InputError(
            f"the horizon of {duration(length, unit)} is too short: the last {FOLDS} such periods "
            f"hold {len(recent.hidden)} new links in all, and learning takes {FEWEST_LINKS}"
        )
    return length


def check_backtest(graph: Graph, length: float | None, periods: int | None) -> None:
    if periods is None:
        return
    if graph.events is None:
        raise InputError("a backtest needs the links' times. Pass --time COLUMN too")
    if not (isinstance(periods, int | np.integer) and 1 <= periods <= MOST_PERIODS):
        raise InputError(f"a backtest takes 1 to {MOST_PERIODS} periods, not {periods!r}")
    if (most := len(last_periods(graph, length, periods))) < periods and periods > 1:
        raise InputError(
            f"the history is too short for a backtest of {periods} periods: at most {most} can be "
            "tested. Ask for fewer, or give a shorter --horizon"
        )


def last_periods(graph: Graph, length: float | None, count: int) -> list[Holdout]:
    """Up to so many, latest first. It stops where the history before one is too short to learn."""
    periods = [hide_period(graph, length)]
    while len(periods) < count and can_learn(periods[-1].observed):
        if length is None:  # by shares of what is left, so that coarse times give no period twice
            before = periods[-1].observed
            period = hide_future(before, max(1 - HORIZON * len(graph.edges) / len(before.edges), 0))
        elif _has_history(graph, length, len(periods)):
            period = hide_period(graph, length, len(periods))
        else:
            break
        if not can_learn(period.observed):
            break
        periods.append(period)
    return periods


def next_period(ranker: Ranker) -> float:
    """The length of the period that is forecast: the horizon, or that of the last period."""
    return ranker.horizon or end_of(ranker.graph) - end_of(hide_future(ranker.graph).observed)


def end_of(graph: Graph) -> float:
    assert graph.events is not None
    return float(graph.events.time[-1])


def period_trial(ranker: Ranker, period: Holdout, is_last: bool) -> Trial | None:
    if not is_testable(Round(period)):
        return None
    clone = ranker.before_last_period if is_last else ranker.clone(period.observed)
    return run_trial(clone, period)


def last_period(ranker: Ranker) -> Trial | None:
    """A clone's trial on the last period's new links, if enough lie on either side."""
    period = hide_period(ranker.graph, ranker.horizon)
    return period_trial(ranker, period, True) if len(period.warm) >= FEWEST_LINKS else None


def _has_history(graph: Graph, length: float, back: int) -> bool:
    """Whether the period that ended so many periods ago follows one to learn from."""
    assert graph.events is not None
    start, _ = period_bounds(graph.events, length, back + 1)
    return int(np.sum(graph.first_times <= start)) >= FEWEST_EDGES
