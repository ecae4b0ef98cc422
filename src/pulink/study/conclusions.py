"""What the study found, in sentences that are computed from its results."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pulink.evaluation.verdict import LEVEL
from pulink.reporting.wording import listed
from pulink.study.standings import OUTDONE, ROW, TALLIES, VERDICTS, spoken
from pulink.study.tasks import FEWEST_PAIRS


def conclusions(
    table: pd.DataFrame,
    met: pd.DataFrame,
    records: pd.DataFrame,
    checks: pd.DataFrame,
    focus: str,
    left_out: Mapping[str, str],
) -> list[str]:
    """A paragraph for each finding. `left_out` has the package that each absent entry lacks."""
    absent = (
        f"The optional rival {name} did not run; it needs the package {package}."
        for name, package in left_out.items()
    )
    learners = _learners(table)
    once = ~learners.predictor.duplicated(keep=False)
    real = met[(met.tally == "discoveries") & np.isfinite(met.ratio) & (met.ratio > 0)]
    leaky = table.dropna(subset="set_aside").drop_duplicates(["dataset", "set_aside"])
    parts = [
        *(_ratios(own, focus) for _, own in real.groupby("protocol", sort=False)),
        *(_verdicts(own, focus) for _, own in met.groupby("tally", sort=False)),
        *(
            _against(own, table, focus)
            for _, own in learners[~once].groupby("predictor", sort=False)
        ),
        *(_beside(own, focus) for _, own in learners[once].groupby(ROW, sort=False)),
        _further_data(table[table.role == "edges only"].dropna(subset="lead")),
        _records(records, focus),
        _validated_leads(checks.drop_duplicates(ROW)),
        _validated_precision(checks.dropna(subset=["validated", "real"])),
        (f"{line.network}: {line.set_aside}" for line in leaky.itertuples()),
        absent,
    ]
    return [text for part in parts if (text := " ".join(part))]


def _ratios(met: pd.DataFrame, focus: str) -> Iterator[str]:
    """For the rows of one protocol."""
    first, ranked = met.iloc[0], met.sort_values("ratio", ascending=False)
    opening = (
        f"{first.test}: {focus}'s {spoken(first.metric)} is {_geometric_mean(met.ratio):.2f} "
        "times the best baseline's"
    )
    if len(met) == 1:
        yield f"{opening} on {first.network}."
        return
    yield f"{opening}, as a geometric mean over {len(met)} networks."
    for side, own in ranked.groupby(np.where(ranked.ratio >= 1, "above", "below")):
        ratios = (f"{line.network} ({line.ratio:.2f})" for line in own.itertuples())
        yield f"It is {side} that baseline on {listed(ratios)}."


def _verdicts(met: pd.DataFrame, focus: str) -> Iterator[str]:
    """For the rows of one tally."""
    tally, count = TALLIES[met.tally.iloc[0]], met.verdict.value_counts()
    if met.ours.isna().all() and met.value.notna().any():
        yield f"{tally}: {focus} has no result. study.focus names the method to judge."
        return
    usual = [f"{verdict} in {count.get(verdict, 0)}" for verdict in ("ahead", "level", "behind")]
    yield (
        f"{tally}, {_tests(len(met))}: against the strongest rival, {focus} is {listed(usual)}, "
        f"by paired {LEVEL:.0%} intervals."
    )
    for verdict in (OUTDONE, VERDICTS["chance"], VERDICTS["unchecked"]):
        if verdict in count:
            yield f"In {count[verdict]} more it is {verdict}."
    if len(cold := met[met.test_links < FEWEST_PAIRS]):
        yield (
            f"Too few test links join two nodes with observed links on {listed(cold.network)}. "
            "For a test of new nodes, give the protocol cold: true."
        )
    if "behind" in count:
        yield f"It is behind on {listed(map(_loss, met[met.verdict == 'behind'].itertuples()))}."


def _loss(line: Any) -> str:
    values = f"{line.ours:#.3g} against {line.value:#.3g} for {line.name}"
    return f"{line.network} ({line.test}; {spoken(line.metric)} {values})"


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
        f"Data besides the links helps in {count.get('ahead', 0)} of "
        f"{_tests(len(denied))}, and harms in {count.get('behind', 0)}."
    )
    if best.outcome == "ahead":
        yield (
            f"It helps most on {best.network} ({best.test}), where {spoken(best.metric)} rises "
            f"from {best.value:#.3g} to {best.value + best.lead:#.3g}."
        )


def _records(records: pd.DataFrame, focus: str) -> Iterator[str]:
    records = records.dropna(subset="ours")
    if records.empty:
        return
    best = records.loc[records.groupby([*ROW, "metric"], sort=False).value.idxmax()]
    trailing = best[best.ours < best.value]
    yield (
        f"On all pairs, {focus}'s mean reaches the best published figure listed here in "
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


def _validated_leads(checks: pd.DataFrame) -> Iterator[str]:
    checks = checks[(checks.validated_ratio > 0) & (checks.real_ratio > 0)]
    for test, own in checks.groupby("test", sort=False):
        promised, real = own.validated_ratio, own.real_ratio
        ahead = own[own.validated_outcome == "ahead"]
        yield (
            f"{test}: pulink's own validation put its average precision at "
            f"{_geometric_mean(promised):.2f} times the best baseline's, and it came out at "
            f"{_geometric_mean(real):.2f}"
            + (f" (rank correlation {promised.corr(real, 'spearman'):.2f})" if len(own) > 4 else "")
            + f". Validation said ahead on {len(ahead)} of {len(own)}, and on "
            f"{(ahead.real_ratio < 1).sum()} of those a baseline did better."
        )


def _validated_precision(checks: pd.DataFrame) -> Iterator[str]:
    """At each depth, how often validation promised too much, and the worst case."""
    for top, own in checks.groupby("top"):
        excess = (own.validated - own.real).to_numpy()
        worst = own.iloc[excess.argmax()]
        yield (
            f"For pulink's top {top:,}, validation promised more links than came in "
            f"{np.sum(excess > 0)} of {_tests(len(own))}"
            + (
                f"; at worst a share of {worst.validated:.2f} against {worst.real:.2f}, on "
                f"{worst.network} ({worst.test})."
                if excess.max() > 0
                else "."
            )
        )


def _geometric_mean(ratios: pd.Series) -> float:
    return np.exp(np.log(ratios).mean())


def _tests(count: int) -> str:
    return f"{count} test{'s' * (count != 1)}"
