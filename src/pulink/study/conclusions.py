"""What the study found, in sentences that are computed from its results."""

from collections.abc import Iterator, Mapping

import pandas as pd

from pulink.evaluation.comparison import LEVEL
from pulink.reporting.wording import listed
from pulink.study.standings import ROW, contests, spoken


def conclusions(
    table: pd.DataFrame,
    records: pd.DataFrame,
    checks: pd.DataFrame,
    focus: str,
    left_out: Mapping[str, str],
) -> list[str]:
    """A paragraph for each finding. `left_out` has the package that each absent entry lacks."""
    absent = (
        f"{name} was left out, because the package {package} is not installed."
        for name, package in left_out.items()
    )
    learners = _learners(table)
    once = ~learners.predictor.duplicated(keep=False)
    parts = [
        _verdicts(contests(table), focus),
        *(
            _against(own, table, focus)
            for _, own in learners[~once].groupby("predictor", sort=False)
        ),
        *(_beside(own, focus) for _, own in learners[once].groupby(ROW, sort=False)),
        _further_data(table[table.role == "edges only"].dropna(subset="lead")),
        _records(records, focus),
        _validation(checks),
        absent,
    ]
    return [text for part in parts if (text := " ".join(part))]


def _verdicts(met: pd.DataFrame, focus: str) -> Iterator[str]:
    if met.empty:
        yield f"No test has both {focus} and a rival. study.focus names the method to judge."
        return
    count = met.verdict.value_counts().reindex(["ahead", "level", "behind"], fill_value=0)
    yield (
        f"{focus} is ahead of every rival in {count.ahead} of {_tests(len(met))}, level in "
        f"{count.level} and behind in {count.behind}, by paired {LEVEL:.0%} intervals."
    )
    if count.behind:
        losses = (
            f"{line.network} ({line.test}; {spoken(line.metric)} {line.ours:#.3g} against "
            f"{line.value:#.3g} for {line.name})"
            for line in met[met.verdict == "behind"].itertuples()
        )
        yield f"It is behind on {listed(losses)}."


def _learners(table: pd.DataFrame) -> pd.DataFrame:
    """The rivals that entered one method each, as the baselines do not."""
    rivals = table[(table.role == "rival") & table.lead.notna()]
    several = rivals.predictor[~rivals.shown]
    return rivals[~rivals.predictor.isin(several)]


def _against(rival: pd.DataFrame, table: pd.DataFrame, focus: str) -> Iterator[str]:
    met = rival.merge(table[table.role == "focus"], on=ROW, suffixes=("", "_focus"))
    outcomes = (f"{outcome} in {count}" for outcome, count in met.outcome.value_counts().items())
    ratio = (met.seconds_focus / met.seconds).median()
    times = f"{ratio:.2g}" if ratio < 10 else f"{ratio:,.0f}"
    yield (
        f"{met['name'].iloc[0]}: {focus} is {listed(outcomes)} of {_tests(len(met))}, and "
        f"takes {times} times this rival's CPU time at the median."
    )


def _beside(rivals: pd.DataFrame, focus: str) -> Iterator[str]:
    """For the rivals that ran in this row alone."""
    row, ranked = rivals.iloc[0], rivals.sort_values("value", ascending=False)
    others = (f"{line.value:#.3g} for {line.name}" for line in ranked.itertuples())
    yield (
        f"On {row.network} ({row.test}), {focus}'s {spoken(row.metric)} is "
        f"{row.value + row.lead:#.3g}, beside {listed(others)}."
    )


def _further_data(denied: pd.DataFrame) -> Iterator[str]:
    if denied.empty:
        return
    ratios = (denied.value + denied.lead) / denied.value
    count, best = denied.outcome.value_counts(), denied.loc[ratios.idxmax()]
    yield (
        f"Times, words, similarities or weights help in {count.get('ahead', 0)} of "
        f"{_tests(len(denied))}, and harm in {count.get('behind', 0)}."
    )
    if best.outcome == "ahead":
        yield (
            f"They help most on {best.network} ({best.test}), where {spoken(best.metric)} rises "
            f"from {best.value:#.3g} to {best.value + best.lead:#.3g}."
        )


def _records(records: pd.DataFrame, focus: str) -> Iterator[str]:
    records = records.dropna(subset="ours")
    if records.empty:
        return
    best = records.loc[records.groupby([*ROW, "metric"], sort=False).value.idxmax()]
    trailing = best[best.ours < best.value]
    yield (
        f"{focus}'s mean reaches the best published figure listed here in "
        f"{len(best) - len(trailing)} of {_tests(len(best))}. Those figures were not rerun."
    )
    for (_, method, metric), own in records.groupby(["protocol", "method", "metric"], sort=False):
        if len(own) > 2:
            yield (
                f"Over {method}'s {len(own)} networks, its mean {spoken(metric)} is "
                f"{own.ours.mean():#.3g} against {own.value.mean():#.3g}."
            )
    if len(trailing):
        gaps = (
            f"{line.method} on {line.network} ({spoken(line.metric)} {line.ours:#.3g} against "
            f"{line.value:#.3g})"
            for line in trailing.itertuples()
        )
        yield f"It trails {listed(gaps)}."


def _validation(checks: pd.DataFrame) -> Iterator[str]:
    deepest = checks[checks.top == checks.top.max()].dropna(subset=["validated", "real"])
    for test, own in deepest.groupby("test", sort=False):
        cases = (
            f"{line.validated:#.3g} and {line.real:#.3g} on {line.network}"
            for line in own.itertuples()
        )
        yield (
            f"{test}: the validated and the real precision of pulink's top {own.top.iloc[0]:,} are "
            f"{'; '.join(cases)}."
        )


def _tests(count: int) -> str:
    return f"{count} test{'s' * (count != 1)}"
