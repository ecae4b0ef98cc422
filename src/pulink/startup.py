"""What pulink's own processes do first. The library leaves its host's settings alone."""

import atexit
import gc


def relax_garbage_collector() -> None:
    """A short run would spend a quarter of its time seeking garbage among imported libraries."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
