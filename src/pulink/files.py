"""Writing files so that no reader ever meets half of one."""

import glob
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np

StrPath = str | os.PathLike[str]


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path with the same suffix; it becomes `path` only if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid4().hex}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def remove_scratch(path: Path) -> None:
    """Remove what `atomic` left of `path` in a process that was killed."""
    for scratch in path.parent.glob(f".{32 * '[0-9a-f]'}.{glob.escape(path.name)}"):
        scratch.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text atomically."""
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_arrays(path: StrPath, arrays: Mapping[str, Any]) -> None:
    """Write named arrays to a .npz file atomically."""
    with atomic(path) as scratch:
        np.savez(scratch, allow_pickle=False, **arrays)
