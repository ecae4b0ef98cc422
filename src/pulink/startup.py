"""What pulink's own processes do first. The library leaves its host's settings alone."""

import atexit
import gc
import sys
from importlib import import_module


def relax_garbage_collector() -> None:
    """A short run would spend a quarter of its time seeking garbage among imported libraries."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


def import_xgboost_alone() -> None:
    """If it finds scikit-learn, XGBoost spends a second importing it, for wrappers we never use."""
    if "sklearn" not in sys.modules:
        sys.modules["sklearn"] = None  # type: ignore[assignment]
        try:
            import_module("xgboost")
        finally:
            del sys.modules["sklearn"]
