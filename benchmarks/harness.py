"""Measures contenders, each in its own process and environment."""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

from benchmarks.case import Case, Run
from benchmarks.results import Result, Sides, read_results, write_results
from benchmarks.worker import ROOT, WORK, Clock, load
from pulink.files import write_text

THREAD_LIMITS = ["OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"]


def refresh(
    cases: list[Case], take: Callable[[Run], Result], path: Path, progress: Path
) -> Iterator[tuple[Case, Sides]]:
    """Measure each case's sides back to back, resuming if the same list was interrupted."""
    names = [case.name for case in cases]
    state = json.loads(progress.read_text()) if progress.exists() else {}
    start = state["done"] if state.get("cases") == names else 0
    for done, case in enumerate(cases[start:], start + 1):
        sides = {side: take(run) for side, run in case.runs().items()}
        write_results(path, read_results(path) | {case.name: sides})
        write_text(progress, json.dumps({"cases": names, "done": done}))
        yield case, sides
    progress.unlink(missing_ok=True)


def measure(run: Run, path_of: Callable[[str], Path]) -> Result:
    """Time `run`. A failure is a result too, so that one peer cannot stop the suite."""
    contender = run.contender
    about = Result(timer=run.timer, run=str(run), machine=describe_machine())
    if len(os.sched_getaffinity(0)) < contender.cores:
        return about._replace(failure=f"needs {contender.cores} cores")
    if not (python := python_of(contender.environment)):
        return about._replace(failure="does not install")
    job = {
        "function": f"benchmarks.contenders.{contender.function}",
        "settings": contender.settings,
        "path": str(path_of(run.data)),
        "warm_up": contender.timing == "warm" and str(path_of(run.small)),
        "once": contender.timing == "script",
        "timer": run.timer,
    }
    try:
        kernels = _compiled_kernels()
        outcome = _work(python, job, contender.cores)
        if _compiled_kernels() != kernels:
            print(f"{run} compiled kernels, so it runs again", flush=True)
            outcome = _work(python, job, contender.cores)
    except subprocess.CalledProcessError as error:
        print(error.stderr[-3000:], file=sys.stderr)
        return about._replace(failure="failed")
    quality = run.quality.of(load(job["path"]), outcome["result"]) if run.quality else np.nan
    figures = {"seconds": outcome["seconds"], "peak_mb": outcome["peak_mb"], "quality": quality}
    return about._replace(**{name: float(f"{value:.5g}") for name, value in figures.items()})


def _work(python: str, job: dict, cores: int) -> dict:
    """The outcome of a worker that is pinned to so many cores."""
    variables = {f"{name}_NUM_THREADS": str(cores) for name in THREAD_LIMITS}
    variables["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(ROOT / "src")])
    pinned, clock = sorted(os.sched_getaffinity(0))[-cores:], Clock(job["timer"])
    with tempfile.TemporaryDirectory() as scratch:
        while not clock.laps or (job["once"] and clock.wants_more()):
            with clock:
                subprocess.run(
                    [python, "-m", "benchmarks.worker", json.dumps(job)],
                    cwd=scratch,
                    env=os.environ | variables,
                    preexec_fn=lambda: os.sched_setaffinity(0, pinned),
                    capture_output=True,
                    text=True,
                    check=True,
                )
        outcome = load(Path(scratch, "outcome.npz"))
    return outcome | {"seconds": min(clock.laps)} if job["once"] else outcome


def _compiled_kernels() -> dict[Path, int]:
    """numba's cache, for this code and for the release that it is compared with."""
    files = [*(ROOT / "src").rglob("*.nbc"), *(WORK / "releases").rglob("*.nbc")]
    return {file: file.stat().st_mtime_ns for file in files}


@cache
def python_of(environment: str | None) -> str | None:
    """The interpreter of a peer's environment, installed if need be; None if that fails."""
    if environment is None:
        return sys.executable
    folder, pins = WORK / "peers" / environment, ROOT / "benchmarks/peers" / f"{environment}.txt"
    python, installed = str(folder / "bin" / "python"), folder / "installed.txt"
    if not installed.exists() or installed.read_text() != pins.read_text():
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "-r", pins]
        if subprocess.run(pip).returncode:
            return None
        installed.write_text(pins.read_text())
    return python


@cache
def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    kernels = sorted({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    return (
        f"{processor[1] if processor else platform.machine()}, {len(os.sched_getaffinity(0))} "
        f"cores, {memory:.0f} GiB, Python {platform.python_version()}, "
        f"OpenBLAS kernel {'/'.join(kernels)}"
    )
