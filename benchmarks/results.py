"""results.csv: a line for each side of each case."""

import csv
import math
from pathlib import Path
from typing import NamedTuple

from benchmarks.worker import ROOT
from pulink.files import atomic

RESULTS = ROOT / "benchmarks" / "results.csv"


class Result(NamedTuple):
    seconds: float = math.nan
    peak_mb: float = math.nan
    quality: float = math.nan
    timer: str = ""
    failure: str = ""
    run: str = ""
    machine: str = ""


Sides = dict[str, Result]  # "ours" and, if there is one, "peer"


def read_results(path: Path) -> dict[str, Sides]:
    """Each case's results, by its name."""
    results: dict[str, Sides] = {}
    with path.open(newline="") as lines:
        for name, side, *cells in list(csv.reader(lines))[1:]:
            results.setdefault(name, {})[side] = Result(*map(float, cells[:3]), *cells[3:])
    return results


def write_results(path: Path, results: dict[str, Sides]) -> None:
    rows = [
        [name, side, *result] for name, sides in results.items() for side, result in sides.items()
    ]
    with atomic(path) as scratch, scratch.open("w", newline="") as lines:
        writer = csv.writer(lines, lineterminator="\n")
        writer.writerows([["case", "side", *Result._fields], *sorted(rows)])
