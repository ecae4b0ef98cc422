"""What every format is read into: the links as their source lists them."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.tables.times import TimeColumn, format_time

if TYPE_CHECKING:
    import pandas as pd

MAX_UNLINKED = 2_000_000  # of the nodes that a source announces by their number alone


@dataclass
class EdgeList:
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
    weight_column: str = ""  # as an option would give it, if not by that name
    times: TimeColumn | None = None
    relations: pa.Array | None = None  # each row's kind of link, if the user named that column
    end_names: tuple[str, str] | None = None
    labels: dict[str, str] = field(default_factory=dict)  # by id
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id
    link_attributes: list[dict[Any, Any]] | None = None  # each row's, until they are given roles
    node_tables: list["pd.DataFrame"] = field(default_factory=list)  # of features to learn from
    columns: tuple[int, ...] = ()  # the positions of the ends in a table
    notes: list[str] = field(default_factory=list)

    def select(self, rows: np.ndarray) -> "EdgeList":
        """The rows with these numbers."""
        times = self.times and self.times._replace(values=self.times.values[rows])
        return replace(
            self,
            sources=self.sources.take(rows).cast(pa.large_string()),  # less other rows' ids
            targets=self.targets.take(rows).cast(pa.large_string()),
            mutual=self.mutual[rows] if isinstance(self.mutual, np.ndarray) else self.mutual,
            weights=None if self.weights is None else self.weights[rows],
            times=times,
            relations=None if self.relations is None else self.relations.take(rows),
            notes=list(self.notes),
        )

    def has_two_sides(self, options: LinkOptions) -> bool:
        return bool(self.bipartite if options.bipartite is None else options.bipartite)

    def node_frame(self) -> "pd.DataFrame | None":
        """The nodes' attributes by id, if the source has any."""
        import pandas as pd

        if not self.attributes:
            return None
        frame = pd.DataFrame(list(self.attributes.values()), list(self.attributes))
        drawing = ["r", "g", "b", "x", "y", "z", "size"] if {"r", "g", "b"} <= set(frame) else []
        return frame.drop(columns=drawing, errors="ignore")  # Gephi's colours and layout

    def first_links(self, options: LinkOptions) -> list[dict[str, Any]]:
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
