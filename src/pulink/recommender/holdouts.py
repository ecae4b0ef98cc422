"""The holdouts that the recommender learns from, is tuned on and is tested on."""

from math import ceil
from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import HORIZON, Holdout, hide_future
from pulink.evaluation.per_user import HIDDEN_SHARE, hide_latest
from pulink.graph.graph import Graph
from pulink.recommender.histories import Histories
from pulink.seeds import derive_seed

ENOUGH_HIDDEN = 80_000  # ratings, in all windows of one kind together
FEWEST_RETURNS = 1000  # hidden ratings of known users, below which periods alone teach too little
MOST_WINDOWS = 8
EARLIEST_STOP = 0.6
FEWEST_USERS = 20  # for a test


class Window(NamedTuple):
    holdout: Holdout
    most_per_user: int  # hidden items that are learned from, as every user's list counts alike


def has_clock(graph: Graph) -> bool:
    return graph.events is not None and bool(np.ptp(graph.first_times))


def can_test_by_date(graph: Graph) -> bool:
    """Whether enough known users came back in the last period."""
    return has_clock(graph) and len(np.unique(hide_future(graph).warm[:, 0])) >= FEWEST_USERS


def hide_last(graph: Graph, by_date: bool, seed: int) -> Holdout:
    """Hide the last period of the common clock, or else each user's last fifth."""
    return hide_future(graph) if by_date and has_clock(graph) else hide_latest(graph, seed)


def training_windows(graph: Graph, seed: int) -> list[Window]:
    """Periods of the clock, which show what known users choose when they come back.

    Where most ratings come on a user's first visit, as in a survey, the periods hold few examples.
    The ends of all users' histories are then learned from as well.
    """
    periods = _periods(graph) if has_clock(graph) else []
    returns = sum(len(period.warm) for period in periods)
    windows = [Window(period, 30) for period in periods]
    if returns < max(FEWEST_RETURNS, sum(map(_of_first_visits, periods))):
        windows += [Window(end, 10) for end in _ends_of_histories(graph, seed)]
    return [window for window in windows if len(window.holdout.warm)]


def _periods(graph: Graph) -> list[Holdout]:
    """Overlapping tenths of the ratings, latest first, each seen from just before it."""
    stops = 1 - HORIZON / 2 * np.arange(_needed(graph, HORIZON))
    periods = [hide_future(graph, stop - HORIZON, stop) for stop in stops]
    return list({len(period.observed.edges): period for period in periods}.values())  # coarse times


def _ends_of_histories(graph: Graph, seed: int) -> list[Holdout]:
    """The last fifth of each history, and of its earlier states."""
    earliest = EARLIEST_STOP if Histories.of(graph, seed).is_timed else 1
    stops = np.linspace(1, earliest, _needed(graph, HIDDEN_SHARE), endpoint=False)
    return [
        hide_latest(graph, derive_seed(seed, "window", n), stop) for n, stop in enumerate(stops)
    ]


def _of_first_visits(period: Holdout) -> int:
    """How many ratings the period's new users gave after their first."""
    users = period.hidden[:, 0]
    new = users[period.observed.degrees[users] == 0]
    return len(new) - len(np.unique(new))


def _needed(graph: Graph, share: float) -> int:
    return min(ceil(ENOUGH_HIDDEN / (share * len(graph.edges))), MOST_WINDOWS)
