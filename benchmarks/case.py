"""A comparison: who meets whom, on what, and the targets that their results must meet."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from benchmarks.results import Result

SMALL = {  # the small input of each kind, which also serves for warming up
    "pairs": "Karate",
    "network": "Karate",
    "edges": "Karate",
    "ratings": "9,000 ratings",
    "timed": "9,000 ratings",
    "histories": "9,000 ratings",
    "points": "100 rare points",
}
NOTICEABLE_SECONDS = 1  # if both sides take less, speed is not judged


@dataclass(frozen=True)
class Contender:
    """A function of `benchmarks.contenders`, as "module:name", with its settings.

    `environment` names a file in peers/; without one it runs in the project's. `timing` is "warm"
    for a call that first runs on a small input, "script" for the whole process, and "own" for a
    function that prepares itself, such as one that times a command. `data` overrides the case's.
    """

    name: str
    function: str
    settings: dict = field(default_factory=dict)
    environment: str | None = None
    cores: int = 1
    timing: str = "warm"
    data: str | None = None


class Quality(NamedTuple):
    name: str
    of: Callable[[dict, np.ndarray], float]
    sign: int = 1  # -1 if lower is better, 0 if the two sides should merely agree


class Run(NamedTuple):
    """One side of a case, and all that its measurement depends on."""

    contender: Contender
    data: str
    quality: Quality | None
    timer: str

    @property
    def small(self) -> str:
        kind = self.data.split("/")[0]
        return f"{kind}/{SMALL[kind]}"

    def __str__(self) -> str:
        contender = self.contender
        settings = [f"{name}={value}" for name, value in sorted(contender.settings.items())]
        script = ["script"] if contender.timing == "script" else []
        return " ".join([self.data, contender.function, *settings, *script])


@dataclass(frozen=True)
class Case:
    """`speed` is the least ratio of the peer's time to ours, and `memory_share` the largest ratio
    of our memory to the peer's. `tolerance` is the most quality to give up."""

    topic: str
    data: str
    ours: Contender
    peer: Contender | None = None
    quality: Quality | None = None
    speed: float = 2
    tolerance: float = 0.01
    memory_share: float | None = None
    memory_mb: float | None = None
    least_quality: float | None = None

    @property
    def source(self) -> str:
        return self.data.split("/")[1]

    @property
    def name(self) -> str:
        """Such as "forest/cora/intelex": the topic, the input and the peer."""
        name = "/".join([self.topic, self.source, *([self.peer.name] if self.peer else [])])
        return re.sub(r"[ _+]+", "-", name.lower().replace(",", ""))

    def runs(self) -> dict[str, Run]:
        """The sides in the order that they run. Only the wall clock shows what a core adds."""
        sides = {"peer": self.peer, "ours": self.ours}
        timer = "wall" if self.ours.cores > 1 else "CPU"
        return {
            side: Run(contender, contender.data or self.data, self.quality, timer)
            for side, contender in sides.items()
            if contender
        }

    def misses(self, ours: Result, peer: Result | None = None) -> list[str]:
        """The targets that successful results miss. Quality on a small input is mostly chance."""
        missed = {
            "quality": self.least_quality and ours.quality < self.least_quality,
            "memory": self.memory_mb and ours.peak_mb > self.memory_mb,
        }
        if peer and is_noticeable(ours, peer):
            missed["speed"] = peer.seconds / ours.seconds < self.speed
        if peer and self.quality and self.source not in SMALL.values():
            gain, sign = ours.quality - peer.quality, self.quality.sign
            missed["quality"] = not (-gain * sign if sign else abs(gain)) <= self.tolerance
        if peer and self.memory_share:
            missed["memory"] = ours.peak_mb > self.memory_share * peer.peak_mb
        return sorted(name for name, holds in missed.items() if holds)


def is_noticeable(*sides: Result) -> bool:
    return max(side.seconds for side in sides) >= NOTICEABLE_SECONDS


def library(function: str, **settings: object) -> Contender:
    return Contender("library", function, settings)


def command(function: str, name: str = "command", **settings: object) -> Contender:
    return Contender(name, f"commands:{function}", settings, timing="own")
