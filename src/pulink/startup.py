"""What pulink's own processes do first. The library leaves its host's settings alone."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any


def relax_garbage_collector() -> None:
    """Searching the imported libraries for garbage makes a small `predict` a fifth slower."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


@contextmanager
def checked_output() -> Iterator[None]:
    """Within the block, standard output takes all that is written to it or raises an OSError.

    Unbuffered, as under PYTHONUNBUFFERED, Python drops what a filling disk does not take.
    """
    if sys.stdout is not sys.__stdout__ or not isinstance(sys.stdout, io.TextIOWrapper):
        yield
        return
    text: Any = {"encoding": sys.stdout.encoding, "errors": sys.stdout.errors}
    with open(sys.stdout.fileno(), "w", closefd=False, **text) as file, redirect_stdout(file):
        yield


def import_xgboost_alone() -> None:
    """Hide scikit-learn from XGBoost, which imports it for wrappers that pulink never uses.

    That import takes about a second, which is over a quarter of a small `predict`.
    """
    if "sklearn" not in sys.modules:
        sys.modules["sklearn"] = None  # type: ignore[assignment]
        try:
            import_module("xgboost")
        finally:
            del sys.modules["sklearn"]
