"""Work shared among threads, with results that do not depend on how many there are."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


class Threads(NamedTuple):
    size: int = 1
    progress: bool = False

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], label: str
    ) -> list[Result]:
        hidden = None if self.progress else True  # None shows the bar on a terminal only
        with ThreadPoolExecutor(self.size) as pool:  # which starts no thread until it is used
            results = (pool.map if min(self.size, len(items)) > 1 else map)(function, items)
            return list(tqdm(results, label, len(items), leave=False, delay=0.5, disable=hidden))


def in_parts(nodes: np.ndarray) -> list[np.ndarray]:
    """Enough parts to keep threads and a progress bar busy, each worth its scratch arrays."""
    return np.array_split(nodes, min(1 + len(nodes) // 200, 50))
