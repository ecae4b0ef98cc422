"""Rewrite resources/costs.tsv from the logs of the papers' run: `python -m benchmarks.costs`."""

import re
from pathlib import Path

import pandas as pd

from benchmarks.worker import ROOT
from pulink.reporting.estimate import kind_of

if __name__ == "__main__":
    rows = [
        (kind_of(log.as_posix()), float(seconds))
        for log in Path("results/logs").rglob("*.log")
        for seconds in re.findall(r"^CPU seconds: (.*)", log.read_text(), re.MULTILINE)
        if not log.is_relative_to("results/logs/fetch")
    ]
    costs = pd.DataFrame(rows, columns=["job", "seconds"]).groupby("job").mean()
    costs.round(1).to_csv(ROOT / "resources" / "costs.tsv", sep="\t")
