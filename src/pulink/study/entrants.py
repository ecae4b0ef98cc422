"""Finding the class behind a predictor's entry, and the code that its results depend on."""

import sys
from collections.abc import Mapping
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from pulink.config.components import Entry, source_file
from pulink.digest import module_file
from pulink.errors import InputError

METHODS = ("fit", "score_pairs")


def check_entrant(name: str, entry: Entry) -> None:
    """Import the class, from the working directory if need be, and refuse one that cannot run."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    where = f"mend study.predictors.{name} ({entry['use']}) in the config"
    try:
        found = resolve_name(entry["use"])
    except (AttributeError, ImportError, ValueError) as error:
        raise InputError(
            f"{where}: {error}. Give module.Class, of a module that is installed or in {Path.cwd()}"
        ) from None
    if not all(callable(getattr(found, method, None)) for method in METHODS):
        raise InputError(f"{where}: it must be a class with fit(graph) and score_pairs(pairs)")
    taken = signature(found)
    seed = {"random_state": 0} if "random_state" in taken.parameters else {}
    try:
        taken.bind(**seed | entry["settings"])
    except TypeError as error:
        known = ", ".join(taken.parameters) or "none"
        raise InputError(f"{where}: {error}. Its settings are: {known}") from None


def entrant_files(name: str, entry: Entry) -> list[Path]:
    """The modules of the entry's class, and of any entries among its settings."""
    if not module_file(entry["use"]):  # pulink's own are found without their slow imports
        check_entrant(name, entry)
    nested = [v for v in entry["settings"].values() if isinstance(v, Mapping) and "use" in v]
    return [source_file(part) for part in (entry, *nested)]
