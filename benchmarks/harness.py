"""Measures contenders, each in its own process and environment, and keeps the results."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.worker import Clock, load
from pulink.files import atomic

HERE = Path(__file__).parent
WORK = HERE / ".work"
THREAD_LIMITS = ["OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"]


@dataclass(frozen=True)
class Contender:
    """A function of `benchmarks.contenders`, as "module:name", with its settings.

    `environment` names a file in peers/; without one it runs in the project's. A `script` is timed
    as a whole process, like a command. `warm_up` first runs it on a small input, off the clock.
    """

    name: str
    function: str
    settings: dict = field(default_factory=dict)
    environment: str | None = None
    cores: int = 1
    script: bool = False
    warm_up: bool = True


class Quality(NamedTuple):
    name: str
    of: Callable[[dict, np.ndarray], float]
    sign: int = 1  # -1 if lower is better, 0 if the two sides should merely agree


class Run(NamedTuple):
    """One measurement. Cases that ask for the same one share it."""

    contender: Contender
    data: str
    small: str
    quality: Quality

    @property
    def key(self) -> str:
        contender = self.contender
        settings = [f"{name}={value}" for name, value in sorted(contender.settings.items())]
        script = ["script"] if contender.script else []
        return " ".join([self.data, contender.function, *settings, *script])


class Result(NamedTuple):
    seconds: float = np.nan
    peak_mb: float = np.nan
    quality: float = np.nan
    failure: str = ""
    machine: str = ""


def measure(run: Run, path_of: Callable[[str], Path]) -> Result:
    """Time `run`. A failure is a result too, so that one peer cannot stop the suite."""
    contender, cores = run.contender, sorted(os.sched_getaffinity(0))
    if len(cores) < contender.cores:
        return Result(failure=f"needs {contender.cores} cores")
    if not (python := python_of(contender.environment)):
        return Result(failure="does not install")
    warm_up = contender.warm_up and not contender.script and str(path_of(run.small))
    job = {"function": f"benchmarks.contenders.{contender.function}", "once": contender.script}
    job |= {"settings": contender.settings, "path": str(path_of(run.data)), "warm_up": warm_up}
    variables = {f"{name}_NUM_THREADS": str(contender.cores) for name in THREAD_LIMITS}
    clock = Clock()
    with tempfile.TemporaryDirectory() as scratch:
        while not clock.laps or (contender.script and clock.wants_more()):
            with clock:
                process = subprocess.run(
                    [python, "-m", "benchmarks.worker", json.dumps(job)],
                    cwd=scratch,
                    env=os.environ | variables | {"PYTHONPATH": str(HERE.parent)},
                    preexec_fn=lambda: os.sched_setaffinity(0, cores[-contender.cores :]),
                    capture_output=True,
                    text=True,
                )
            if process.returncode:
                print(process.stderr[-3000:], file=sys.stderr)
                return Result(failure="failed")
        outcome = load(Path(scratch, "outcome.npz"))
    seconds = min(clock.laps) if contender.script else outcome["seconds"]
    quality = run.quality.of(load(job["path"]), outcome["result"])
    return Result(*(float(f"{value:.5g}") for value in (seconds, outcome["peak_mb"], quality)))


@cache
def python_of(environment: str | None) -> str | None:
    """The interpreter of a peer's environment, installed if need be; None if that fails."""
    if environment is None:
        return sys.executable
    folder, pins = WORK / "peers" / environment, HERE / "peers" / f"{environment}.txt"
    python, installed = str(folder / "bin" / "python"), folder / "installed.txt"
    if not installed.exists() or installed.read_text() != pins.read_text():
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "-r", pins]
        if subprocess.run(pip).returncode:
            return None
        installed.write_text(pins.read_text())
    return python


def read_results(path: Path) -> dict[str, Result]:
    if not path.exists():
        return {}
    with path.open(newline="") as lines:
        _, *rows = csv.reader(lines)
    return {key: Result(*map(float, row[:3]), *row[3:]) for key, *row in rows}


def write_results(path: Path, results: dict[str, Result]) -> None:
    with atomic(path) as scratch, scratch.open("w", newline="") as lines:
        writer = csv.writer(lines, lineterminator="\n")
        writer.writerow(["run", *Result._fields])
        writer.writerows([key, *results[key]] for key in sorted(results))


def refresh(runs: list[Run], take: Callable[[Run], Result], path: Path, progress: Path) -> None:
    """Measure `runs` into the results at `path`, resuming if the same list was interrupted."""
    wanted = {run.key: run for run in runs}
    state = json.loads(progress.read_text()) if progress.exists() else {}
    if state.get("wanted") != list(wanted):
        state = {"wanted": list(wanted), "done": 0}
    results = read_results(path)
    for key in state["wanted"][state["done"] :]:
        results[key] = result = take(wanted[key])
        write_results(path, results)
        state["done"] += 1
        with atomic(progress) as scratch:
            scratch.write_text(json.dumps(state))
        figures = f"{result.seconds:g} s, {result.peak_mb:.0f} MB, quality {result.quality:g}"
        print(f"[{state['done']}/{len(wanted)}] {key}: {result.failure or figures}", flush=True)
    progress.unlink()
