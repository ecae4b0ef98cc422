"""Writes the table of docs/performance.md from the kept results."""

import os
import platform
import re
from pathlib import Path

import numpy as np
from tabulate import tabulate
from threadpoolctl import threadpool_info

from benchmarks.cases import Case
from benchmarks.harness import Result
from pulink.files import write_text

START, END = "<!-- written by `make bench`: start -->", "<!-- written by `make bench`: end -->"
HEADERS = ["Feature", "Input", "Through", "Peer", "Seconds", "Ratio", "Target", "Quality"]
HEADERS += ["Peak MB", "Missed"]
NOT_RUN = Result(failure="not run")


def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    kernels = sorted({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    return (
        f"{processor[1] if processor else platform.machine()}, {len(os.sched_getaffinity(0))} "
        f"cores, {memory:.0f} GiB, Python {platform.python_version()}, "
        f"OpenBLAS kernel {'/'.join(kernels)}"
    )


def misses(case: Case, ours: Result, peer: Result | None) -> list[str]:
    """The targets that two successful results miss. Quality on a small input is mostly chance."""
    if peer is None:
        return ["memory"] if ours.peak_mb > case.memory_mb else []
    gain = ours.quality - peer.quality
    loss = -gain * case.quality.sign if case.quality.sign else abs(gain)
    missed = {
        "speed": peer.seconds / ours.seconds < case.speed,
        "quality": not case.is_small and not loss <= case.tolerance,
        "memory": case.memory_share and ours.peak_mb > case.memory_share * peer.peak_mb,
    }
    return [name for name, holds in missed.items() if holds]


def row(case: Case, results: dict[str, Result]) -> list[str]:
    sides = [results.get(run.key, NOT_RUN) for run in case.runs()]
    ours, peer = sides[0], sides[1] if case.peer else None
    names = ["pulink", case.peer.name if case.peer else ""]
    failures = [f"{name}: {s.failure}" for name, s in zip(names, sides, strict=False) if s.failure]
    targets = [f"{case.speed:g}"] if peer else [f"{case.memory_mb:g} MB"]
    if case.memory_share:
        targets.append(f"{case.memory_share:.0%} of the memory")

    def both(field: str, form) -> str:
        return " / ".join("-" if side.failure else form(getattr(side, field)) for side in sides)

    return [
        case.title,
        case.data.split("/")[1],
        case.ours.name,
        names[1],
        both("seconds", _three_digits),
        _three_digits(peer.seconds / ours.seconds) if peer and not failures else "",
        ", ".join(targets),
        f"{case.quality.name} {both('quality', '{:.4f}'.format)}",
        both("peak_mb", "{:.0f}".format),
        "; ".join(failures) or ", ".join(f"**{name}**" for name in misses(case, ours, peer)),
    ]


def write_page(page: Path, cases: list[Case], results: dict[str, Result]) -> None:
    """Replace what stands between the page's two markers."""
    rows = [row(case, results) for case in cases]
    used = [results[run.key] for case in cases for run in case.runs() if run.key in results]
    machines = "; ".join(sorted({result.machine for result in used})) or "none yet"
    met = sum(not cells[-1] for cells in rows)
    table = tabulate(rows, HEADERS, "github", disable_numparse=True)
    body = f"Hardware: {machines}. {met} of {len(rows)} rows meet their targets.\n\n{table}"
    text = page.read_text(encoding="utf-8")
    before, after = text[: text.index(START)], text[text.index(END) :]
    write_text(page, f"{before}{START}\n\n{body}\n\n{after}")


def _three_digits(value: float) -> str:
    return np.format_float_positional(value, 3, fractional=False, trim="-")
