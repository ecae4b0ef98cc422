"""Finding the class behind a predictor's entry, and the code that its results depend on."""

import ast
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from pulink.config.components import Entry, source_file
from pulink.digest import PACKAGE, module_file
from pulink.errors import InputError

METHODS = ("fit", "score_pairs")
INSTALLED = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "platstdlib")]


def check_entrant(name: str, entry: Entry) -> None:
    """Import the class, from the working directory if need be, and refuse one that cannot run."""
    if not _is_pulinks(entry) and str(Path.cwd()) not in sys.path:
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
        taken.bind(**seed | entry["settings"] | entry.get("grid", {}))
    except TypeError as error:
        known = ", ".join(taken.parameters) or "none"
        raise InputError(f"{where}: {error}. Its settings are: {known}") from None


def entrant_files(name: str, entry: Entry) -> list[Path]:
    """The modules of the entry's classes, with the user's own modules that those import."""
    if not _is_pulinks(entry):  # pulink's own are found without their slow imports
        check_entrant(name, entry)
    files = [source_file(part) for part in _parts(entry)]
    roots = [root for root in map(Path, sys.path) if _is_users(root)]
    for part in _parts(entry):  # the module that it names may have the class from another
        files += _modules(part["use"].replace(":", "."), roots)
    for file in files:  # the list grows as imports are found
        if file.suffix == ".py" and _is_users(file):
            files += [module for module in _imported(file, roots) if module not in files]
    return files


def _parts(entry: Entry) -> list[Entry]:
    """The entry, and any entries among its settings."""
    tried = [value for values in entry.get("grid", {}).values() for value in values]
    values = [*entry["settings"].values(), *tried]
    return [entry, *(value for value in values if isinstance(value, Mapping) and "use" in value)]


def _is_pulinks(entry: Entry) -> bool:
    return all(module_file(part["use"]) for part in _parts(entry))


def _is_users(path: Path) -> bool:
    """Whether it lies outside pulink, the standard library and the installed packages."""
    path = path.resolve()
    installed = any(map(path.is_relative_to, [PACKAGE.resolve(), *INSTALLED]))
    return not installed and {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def _imported(file: Path, roots: list[Path]) -> Iterator[Path]:
    """The user's files that any import in `file` may load, also one within a function."""
    roots = [*roots, next(up for up in file.parents if not (up / "__init__.py").exists())]
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules(alias.name, roots)
        elif isinstance(node, ast.ImportFrom):
            within = [file.parents[node.level - 1]] if node.level else roots
            for alias in node.names:
                yield from _modules(f"{node.module or ''}.{alias.name}", within)


def _modules(name: str, roots: list[Path]) -> list[Path]:
    """The user's files of the packages and the module along a dotted name."""
    parts = name.strip(".").split(".")
    if parts[0] == "pulink":  # whose imports the code's digest follows
        return []
    stems = (root.joinpath(*parts[: 1 + n]) for root in roots for n in range(len(parts)))
    paths = (path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py"))
    return [path for path in paths if path.is_file() and _is_users(path)]
