"""What the user said about a source, and the links as that source lists them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa

from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.tables.table import Column
from pulink.io.tables.times import Times, format_time

MAX_UNLINKED = 2_000_000  # of the nodes that a source announces by their number alone


@dataclass(frozen=True)
class Options:
    """The keywords of `read_graph` that concern the links. None leaves a matter to the reader."""

    columns: Sequence[Column] | None = None
    bipartite: bool | None = None
    header: bool | None = None
    separator: str | None = None
    weight: Column | None = None
    time: Column | None = None
    directed: bool | None = None
    skip_missing: bool | None = None

    def __post_init__(self) -> None:
        if self.columns is not None and (isinstance(self.columns, str) or len(self.columns) != 2):
            raise InputError(f"columns must be two names or numbers, not {self.columns!r}")

    def for_frame(self, labels: Iterable[Any]) -> "Options":
        """A DataFrame's columns may be called 0, 1, 2. Such a label wins over a number from 1."""
        numbers = {label: number for number, label in enumerate(labels, 1)}
        if not self.columns or not set(self.columns) <= set(numbers):
            return self
        weight, time = (numbers.get(column, column) for column in (self.weight, self.time))
        return replace(self, columns=[numbers[c] for c in self.columns], weight=weight, time=time)

    @property
    def ignores_weights(self) -> bool:
        return self.weight == "none"

    @property
    def weight_column(self) -> Column | None:
        return None if self.ignores_weights else self.weight


@dataclass
class Listing:
    """The ids at the two ends of each row, with repeats, self-loops and non-links still in."""

    name: str
    sources: pa.Array
    targets: pa.Array
    bipartite: bool | None = None  # as the source itself declares
    directed: bool = False  # likewise
    mutual: np.ndarray | bool = False  # the rows that the source declares to have no direction
    nodes: tuple[pa.Array, pa.Array] = (as_ids(), as_ids())  # declared on each side, linked or not
    weights: np.ndarray | None = None  # NaN where unknown, and at most 0 for a non-link
    weight_name: str = "weight"
    times: Times | None = None
    end_names: tuple[str, str] | None = None
    labels: dict[str, str] = field(default_factory=dict)  # by id
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id
    notes: list[str] = field(default_factory=list)

    def has_two_sides(self, options: Options) -> bool:
        return bool(self.bipartite if options.bipartite is None else options.bipartite)

    def first_links(self, options: Options) -> list[dict[str, Any]]:
        """The first five rows that are links, each with its weight and time if it has them."""
        weights = None if options.ignores_weights else self.weights
        rows = np.arange(len(self.sources)) if weights is None else np.flatnonzero(~(weights <= 0))
        if weights is not None and not (weights > 0).any(where=weights != 1):
            weights = None
        links = []
        for row in rows[:5]:
            link = {"source": self.sources[row].as_py(), "target": self.targets[row].as_py()}
            if weights is not None and np.isfinite(weights[row]):
                link["weight"] = float(weights[row])
            if self.times and np.isfinite(time := self.times.values[row]):
                link["time"] = format_time(time, self.times.dated)
            links.append(link)
        return links


def numbered_ids(first: int, count: int, n_links: int, name: str) -> pa.Array:
    """Ids for the nodes that a source announces by their number alone."""
    if count > MAX_UNLINKED + 2 * n_links:
        raise InputError(
            f"{name} announces {count:,} nodes, and the limit is {MAX_UNLINKED:,} without a link. "
            "Save its links as an edge list"
        )
    return pa.array(np.arange(first, first + count)).cast(pa.large_string())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
