"""What pulink's own processes do first. The library leaves its host's settings alone."""

import atexit
import gc
import sys
from importlib import import_module


def relax_garbage_collector() -> None:
    """Searching the imported libraries for garbage makes a small `predict` a fifth slower."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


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
