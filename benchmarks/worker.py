"""One contender on one input, in a process of its own. It needs nothing but numpy."""

import json
import re
import resource
import sys
import time
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

ROOT = Path(__file__).parents[1]
WORK = ROOT / "benchmarks" / ".work"
MAX_RUNS = 5
ENOUGH_SECONDS = 1.5


def cpu_seconds():
    """The time that this process and its finished children have spent computing."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


TIMERS = {"CPU": cpu_seconds, "wall": time.perf_counter}


class Clock:
    """Keeps the time of each `with` block."""

    def __init__(self, timer):
        self.now, self.laps = TIMERS[timer], []

    def __enter__(self):
        self.start = self.now()

    def __exit__(self, *_):
        self.laps.append(self.now() - self.start)

    def wants_more(self):
        """Short runs are repeated, and the best one counts."""
        return len(self.laps) < MAX_RUNS and sum(self.laps) < ENOUGH_SECONDS


def load(path):
    """An input's arrays, with `file` naming a network's edge list, which by default lies beside."""
    with np.load(path) as arrays:
        return {**arrays, "file": str(arrays.get("download", Path(path).with_suffix(".tsv")))}


def peak_mb():
    """The largest resident size of this process or of one that it ran."""
    # Unlike ru_maxrss, VmHWM leaves out the memory of the process that started this one.
    own = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    return max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) / 1024


def main(function, settings, path, warm_up, once, timer):
    run = resolve_name(function)
    if warm_up:
        run(load(warm_up), Clock(timer), **settings)
    data, clock = load(path), Clock(timer)
    result = run(data, clock, **settings)
    peak = peak_mb()
    while not once and clock.wants_more():
        run(data, clock, **settings)
    np.savez("outcome.npz", result=result, seconds=min(clock.laps), peak_mb=peak)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
