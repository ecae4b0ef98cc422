"""What a page's search box knows of the nodes. search.js is its other half."""

import shlex
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MOST_NODES = 50_000  # those without a row are named up to this many


class Node(NamedTuple):
    """One that a reader may ask for, by any of its first three fields.

    Attributes:
        name: As it is offered. It is unique, and holds the id and the label.
        remark: What to say of its rows that the page lacks, if any. The command follows.
        flags: What the command needs in order to list this node, as a shell takes it.
    """

    name: str
    id: str
    label: str
    remark: str
    flags: str


class Finder(NamedTuple):
    """The nodes of a table. If a query fits several equally, the first is chosen.

    Attributes:
        ends: For each row, the places of its two nodes in `nodes`, or -1.
        own_lists: Whether each row belongs to the list of its first node.
        command: What lists a node's rows, once its `flags` are added.
        complete: Whether `nodes` are all that there are.
    """

    nodes: Sequence[Node]
    ends: np.ndarray
    own_lists: bool
    command: str
    complete: bool = True

    def as_json(self) -> dict[str, Any]:
        numbers, remarks = pd.factorize(np.array([node.remark for node in self.nodes], object))
        numbered = zip(self.nodes, numbers.tolist(), strict=True)
        unknown = "No node has that name."
        if not self.complete:
            unknown = f"That name is not among the {len(self.nodes):,} that this page knows."
        return {
            "nodes": [node._replace(remark=number) for node, number in numbered],
            "remarks": remarks.tolist(),
            "ends": self.ends.tolist(),
            "own_lists": self.own_lists,
            "command": self.command,
            "unknown": unknown,
        }


def without_options(command: str, options: Collection[str]) -> str:
    """A recorded command less those options, each with its value."""
    words, kept = iter(shlex.split(command)), []
    for word in words:
        if word in options:
            next(words)
        else:
            kept.append(word)
    return shlex.join(kept)
