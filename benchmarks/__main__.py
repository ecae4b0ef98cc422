"""The suite's command line."""

import argparse
import sys
from functools import partial

from benchmarks.case import Case
from benchmarks.cases import CASES, named
from benchmarks.harness import measure, refresh
from benchmarks.inputs import Inputs
from benchmarks.results import RESULTS, Sides, read_results
from benchmarks.worker import WORK
from pulink.errors import InputError


def describe(case: Case, sides: Sides) -> str:
    """One line for the terminal."""
    if not sides or any(result.failure for result in sides.values()):
        failures = [f"{side} {result.failure}" for side, result in sides.items() if result.failure]
        return f"{case.name}: {', '.join(failures) or 'not measured'}"
    parts = [
        f"{side} {result.seconds:.3g} s, {result.peak_mb:.0f} MB"
        + (f", {case.quality.name} {result.quality:.4f}" if case.quality else "")
        for side, result in sorted(sides.items())
    ]
    if case.peer:
        parts.append(f"ratio {sides['peer'].seconds / sides['ours'].seconds:.3g}")
    parts += [f"MISSES {target}" for target in case.misses(**sides)]
    return f"{case.name}: {'; '.join(parts)}"


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description="Time pulink beside its peers, into benchmarks/results.csv. "
        "The same command resumes an interrupted run.",
    )
    parser.add_argument("--mirror", help="a folder or URL that holds the data sets by name")
    parser.add_argument(
        "--only",
        nargs="+",
        metavar="NAME",
        help="these cases, in this order: whole names, or their first parts, such as forest/cora",
    )
    parser.add_argument("--list", action="store_true", help="show the kept results; measure none")
    arguments = parser.parse_args()
    try:
        cases = named(arguments.only) if arguments.only else CASES
        if arguments.list:
            results = read_results(RESULTS)
            print("\n".join(describe(case, results.get(case.name, {})) for case in cases))
            return
        take, failed = partial(measure, path_of=Inputs(arguments.mirror).path), []
        for case, sides in refresh(cases, take, RESULTS, WORK / "progress.json"):
            print(describe(case, sides), flush=True)
            failed += [result.run for result in sides.values() if result.failure == "failed"]
    except InputError as error:
        sys.exit(f"Error: {error}")
    if failed:
        sys.exit("These runs failed:\n" + "\n".join(failed))


if __name__ == "__main__":
    main()
