"""Presents the kept results."""

from benchmarks.case import Case
from benchmarks.results import Sides
from benchmarks.worker import ROOT

RESULTS = ROOT / "benchmarks" / "results.csv"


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
