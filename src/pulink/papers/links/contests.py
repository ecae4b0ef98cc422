"""Whether one model leads its rivals, by their differences fold by fold."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from pulink.papers.links.labels import label


class Contest(NamedTuple):
    margin: float  # of the supposed leader over its best rival
    noise: float
    story: str


def contests(
    runs: pd.DataFrame,
    column: str,
    leader: object,
    metrics: Sequence[str],
    per: str | None = None,
    lowest: bool = False,
) -> list[Contest]:
    """`leader` against the best other value of `column`, in each metric and `per` group."""
    sign = -1 if lowest else 1
    found = []
    for group, part in runs.groupby(per, sort=False) if per else [("", runs)]:
        for metric in metrics:
            values = part.pivot(index="fold", columns=column, values=metric)
            if leader not in values or len(values.columns) < 2:
                continue
            means = values.mean()
            rival = (sign * means.drop(leader)).idxmax()
            margins = sign * (values[leader] - values[rival])
            story = (
                f"{label(group)} {label(metric)}, {means[leader]:.4f} for {label(str(leader))} "
                f"against {means[rival]:.4f} for {label(str(rival))}"
            )
            noise = margins.std() if len(margins) > 1 else 0.0
            found.append(Contest(margins.mean(), noise, story.strip()))
    return found


def verdict(found: Sequence[Contest]) -> tuple[str, str]:
    """Whether the leader leads throughout, and the evidence."""
    ahead = sum(contest.margin > contest.noise for contest in found)
    behind = sum(contest.margin < -contest.noise for contest in found)
    if ahead:
        outcome = "held" if ahead == len(found) else "held in part"
    else:
        outcome = "did not hold" if behind else "undecided"
    tally = f"Ahead in {ahead}, level in {len(found) - ahead - behind}, behind in {behind}"
    return outcome, f"{tally}. Weakest: {min(found).story}."
