"""Rewrite resources/costs.tsv from a default run's timings: `python -m benchmarks.costs`."""

from pathlib import Path

import pandas as pd

from benchmarks.worker import ROOT


def main() -> None:
    files = sorted(Path("results/timings").rglob("*.tsv"))
    seconds = [pd.read_table(file).cpu_time.mean() for file in files]
    costs = pd.DataFrame({"job": [file.as_posix() for file in files], "seconds": seconds})
    costs.round(1).to_csv(ROOT / "resources" / "costs.tsv", sep="\t", index=False)


if __name__ == "__main__":
    main()
