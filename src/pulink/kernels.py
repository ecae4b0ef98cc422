"""The decorator and the random numbers that all compiled kernels share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np

from pulink.kernel_cache import KernelCache


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile with numba: cached on disk, free of the GIL, and with numpy's division rules."""

    def compile_lazily(function: Callable[..., Any]) -> Any:
        compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
        with suppress(RuntimeError):  # with nowhere to write, each process compiles for itself
            compiled._cache = KernelCache(function)
        return compiled

    return compile_lazily


def random_stream(seed: int) -> np.ndarray:
    """The state of a generator for `random_bits`; each thread of work needs its own."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64)


@kernel(forceinline=True)
def random_bits(stream: np.ndarray) -> np.uint64:
    """The next 64 bits of a SplitMix64 stream."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel(forceinline=True)
def random_below(stream: np.ndarray, bound: int) -> np.int64:
    """A random integer in [0, bound), for a bound under 2**32."""
    return np.int64(((random_bits(stream) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@kernel(forceinline=True)
def random_unit(stream: np.ndarray) -> float:
    """A random float in [0, 1)."""
    return (random_bits(stream) >> np.uint64(11)) * 2.0**-53
