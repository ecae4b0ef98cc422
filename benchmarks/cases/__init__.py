"""Every comparison that the suite makes."""

from benchmarks.case import Case
from benchmarks.cases import links, predictor, ratings
from pulink.errors import InputError

CASES = [case for part in (links, predictor, ratings) for topic in part.TOPICS for case in topic()]


def named(names: list[str]) -> list[Case]:
    """The cases with these names, or whose names begin with these parts."""
    chosen = {}
    for name in names:
        found = {case.name: case for case in CASES if f"{case.name}/".startswith(f"{name}/")}
        if not found:
            raise InputError(f"no case is named {name}; --list shows the names")
        chosen |= found
    return list(chosen.values())
