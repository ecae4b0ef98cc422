"""The suite's command line."""

import argparse
import sys

from benchmarks.cases import FEATURES
from benchmarks.harness import HERE, WORK, Result, Run, measure, read_results, refresh
from benchmarks.inputs import Inputs
from benchmarks.report import describe_machine, write_page
from pulink.errors import InputError

RESULTS = HERE / "results.csv"
PAGE = HERE.parent / "docs" / "performance.md"


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description="Time pulink beside its peers, and rewrite the table in docs/performance.md. "
        "The same command resumes an interrupted run.",
    )
    parser.add_argument("--mirror", help="a folder or URL that holds the data sets by name")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=FEATURES,
        default=FEATURES,
        metavar="FEATURE",
        help=f"refresh these and keep the other rows: {', '.join(FEATURES)}",
    )
    arguments = parser.parse_args()
    inputs, machine = Inputs(arguments.mirror), describe_machine()

    def take(run: Run) -> Result:
        return measure(run, inputs.path)._replace(machine=machine)

    runs = [run for name in arguments.only for case in FEATURES[name]() for run in case.runs()]
    try:
        refresh(runs, take, RESULTS, WORK / "progress.json")
    except InputError as error:
        sys.exit(f"Error: {error}")
    results = read_results(RESULTS)
    write_page(PAGE, [case for cases in FEATURES.values() for case in cases()], results)
    print(f"Wrote {PAGE}")
    if failed := sorted({run.key for run in runs if results[run.key].failure == "failed"}):
        sys.exit("These runs failed:\n" + "\n".join(failed))


if __name__ == "__main__":
    main()
