"""How every estimator checks its settings."""

import math
from numbers import Integral, Real
from typing import Any

from pulink.errors import InputError


class Checked:
    """Each method takes the names of attributes, and raises an InputError for a bad one."""

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            value = getattr(self, name)
            raise InputError(f"{type(self).__name__}'s {name} must be {wanted}, not {value!r}.")

    def _require_counts(self, *names: str, least: int = 1) -> None:
        for name in names:
            value: Any = getattr(self, name)
            holds = isinstance(value, Integral) and not isinstance(value, bool)
            self._require(name, holds and value >= least, f"a whole number of at least {least}")

    def _require_numbers(
        self, *names: str, allow_zero: bool = False, below: float = math.inf
    ) -> None:
        wanted = "a number of at least 0" if allow_zero else "a number above 0"
        wanted += f" and below {below}" if below < math.inf else ""
        for name in names:
            value: Any = getattr(self, name)
            is_number = isinstance(value, Real)
            holds = is_number and (0 < value < below or (allow_zero and value == 0))
            self._require(name, holds, wanted)
