"""How long a run of the workflow will take, from what its jobs took when they were measured."""

import csv
import re
import time
from collections.abc import Hashable, Mapping
from pathlib import Path

SHORT_JOB = 2.0  # seconds, for a job that was never timed
TRUSTED = 120.0  # seconds of finished jobs, at which this machine's own pace counts for half
QUIET = 30.0  # seconds between two messages


def kind_of(log: str) -> str:
    """A job's log, less what hardly changes its cost: the split, the level and the dimension.

    A classifier's cost does not depend on which embedding it gets, either.
    """
    name = re.sub(r"scores/\w+/\w+/[\d.]+/[\w-]+/\d+/", "scores/", log.partition("logs/")[2])
    return re.sub(r"/\d+(\.\d+)?(?=[/.])", "", name).removesuffix(".log")


def read_costs(path: Path) -> dict[str, float]:
    """CPU seconds by `kind_of` job."""
    with path.open(encoding="utf-8") as lines:
        return {row["job"]: float(row["seconds"]) for row in csv.DictReader(lines, delimiter="\t")}


class Estimate:
    """`logs` gives the log of each job that may take a while."""

    def __init__(
        self, logs: Mapping[Hashable, str], costs: Mapping[str, float], cores: int
    ) -> None:
        self._left = {job: costs.get(kind_of(log), SHORT_JOB) for job, log in logs.items()}
        self._unknown = sum(kind_of(log) not in costs for log in logs.values())
        self._cores, self._done = cores, 0.0
        self._started = self._said = time.monotonic()

    def opening(self) -> str:
        cores = f"{self._cores} core{'s' * (self._cores > 1)}"
        if not self._unknown:
            return f"This should take about {_in_words(self._seconds())} on {cores}."
        return (
            f"This should take at least {_in_words(self._seconds())} on {cores}. Only the papers' "
            f"jobs at their own settings have a known cost, which leaves {self._unknown} without."
        )

    def finish(self, job: Hashable) -> str | None:
        """The time left, unless that was said a moment ago."""
        self._done += self._left.pop(job, 0)
        if (now := time.monotonic()) - self._said < QUIET or not self._left:
            return None
        self._said = now
        pace = ((now - self._started) * self._cores + TRUSTED) / (self._done + TRUSTED)
        return f"Time left: about {_in_words(pace * self._seconds())}."

    def _seconds(self) -> float:
        return max(sum(self._left.values()) / self._cores, *self._left.values(), 0)


def _in_words(seconds: float) -> str:
    return (
        f"{seconds / 60:.0f} minutes"
        if seconds >= 90
        else f"{max(round(seconds, -1), 5):.0f} seconds"
    )
