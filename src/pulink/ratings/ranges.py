"""The sum of (max - min) over all contiguous runs of a sequence, in linear time."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import Any

from pulink.errors import InputError


def range_sum(values: Iterable[float]) -> int | float:
    """Sum max - min over every contiguous run of `values`: [1, 4, 1] gives 9.

    Integers of any size give the exact integer. Floats give the exact sum, rounded once.
    """
    numbers = [_plain(value) for value in values]
    surplus: Counter[float] = Counter()  # runs whose maximum is this value, less those of minimum
    for sign, beats in (1, operator.gt), (-1, operator.lt):
        for value, runs in _runs_led(numbers, beats):
            surplus[value] += sign * runs
    total = sum(Fraction(value) * runs for value, runs in surplus.items())
    return int(total) if all(isinstance(value, int) for value in numbers) else float(total)


def _runs_led(
    numbers: list[float], beats: Callable[[float, float], bool]
) -> Iterator[tuple[float, int]]:
    """Each number, with the count of runs in which it is the first that no other beats."""
    stack = [-1]
    for after in range(len(numbers) + 1):
        while len(stack) > 1 and (
            after == len(numbers) or beats(numbers[after], numbers[stack[-1]])
        ):
            at = stack.pop()
            yield numbers[at], (at - stack[-1]) * (after - at)
        stack.append(after)


def _plain(value: Any) -> int | float:
    """A Python number, since numpy's integers overflow."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) and isfinite(value):
        return float(value)
    raise InputError(f"range_sum takes finite numbers, not {value!r}")
