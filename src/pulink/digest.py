"""Fingerprints of code and data, so that an edit reruns what uses it and nothing else."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def file_digest(path: str | Path) -> str:
    """The SHA-256 of a file's content."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def code_digest(*files: Path) -> str:
    """A digest of `files` and of every pulink module that they import, directly or not."""
    found: set[Path] = set()
    pending = list(files)
    while pending:
        file = pending.pop()
        if file not in found:
            found.add(file)
            pending += _imported_files(file) if file.suffix == ".py" else []
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in found)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def module_file(name: str) -> Path | None:
    """The pulink module that is, or defines, a dotted name. Nothing is imported to find it."""
    package, *parts = name.split(".")
    if package != "pulink" or not parts:
        return None
    parts = _public_names().get(parts[0], parts)
    stems = ("/".join(path) for path in (parts, parts[:-1]) if path)
    files = (PACKAGE / f"{stem}{end}" for stem in stems for end in (".py", "/__init__.py"))
    return next((file for file in files if file.is_file()), None)


@cache
def syntax_tree(file: Path) -> ast.Module:
    return ast.parse(file.read_bytes())


@cache
def _public_names() -> dict[str, list[str]]:
    paths = (name.split(".") for name in _imported_names(PACKAGE / "__init__.pyi"))
    return {path[-1]: path for path in paths}


@cache
def _imported_files(file: Path) -> list[Path]:
    return list(filter(None, map(module_file, _imported_names(file))))


def _imported_names(file: Path) -> Iterator[str]:
    for node in _statements(syntax_tree(file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` without the expressions, which hold no import and are most of the tree."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)
