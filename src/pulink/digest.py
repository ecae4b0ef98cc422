"""Fingerprints of source code, so that an edit reruns the jobs that use it and no others."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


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


@cache
def _imported_files(file: Path) -> list[Path]:
    candidates = (
        PACKAGE.joinpath(*name.split(".")[1:]).with_suffix(".py")
        for name in _imported_names(ast.parse(file.read_bytes()))
        if name.startswith("pulink.")
    )
    return [candidate for candidate in candidates if candidate.is_file()]


def _imported_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
