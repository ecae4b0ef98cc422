"""What a user may know besides the links: their history, and facts about the nodes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse


class Events(NamedTuple):
    """Each time that a link was recorded, in order of time. Every edge has at least one."""

    edge: np.ndarray  # a row of `Graph.edges`
    time: np.ndarray
    weight: np.ndarray  # what the event adds to its edge's weight
    dated: bool = False  # whether times are seconds since 1970, and not in the user's own unit

    def subset(self, rows: np.ndarray) -> "Events":
        return Events(self.edge[rows], self.time[rows], self.weight[rows], self.dated)


@dataclass(frozen=True, eq=False)
class Attribute:
    """A column of a node table, or a group of like columns, with a row for each node.

    `values` is dense for "numbers" and "vector", with NaN in empty cells. It is sparse for
    "category" (one column each) and "words" (counts), where an unknown node has an empty row.
    """

    name: str
    kind: Literal["numbers", "vector", "category", "words"]
    values: np.ndarray | sparse.csr_array


@dataclass(frozen=True, eq=False)
class Similarity:
    """How alike the user says that nodes are: symmetric, at least 0, with an empty diagonal."""

    name: str
    values: sparse.csr_array
