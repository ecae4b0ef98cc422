"""The networks that the predictor takes."""

import numpy as np

from pulink.errors import InputError
from pulink.graph.graph import Graph

FEWEST_EDGES = 4
MOST_EDGES = 20_000_000
MOST_NODES = 1_000_000
FEWEST_TIMES = 3  # one to describe the network, one to learn from and one to validate on


def check_network(graph: Graph) -> None:
    m, n = len(graph.edges), graph.n_nodes
    if m > MOST_EDGES or n > MOST_NODES:
        raise InputError(
            f"the network has {n:,} nodes and {m:,} edges; the limits are {MOST_NODES:,} and "
            f"{MOST_EDGES:,}. Rank a part of it"
        )
    if not graph.pairs.n_open:
        raise InputError("the network is complete: every pair is settled, so no link is missing")
    if m < FEWEST_EDGES:
        raise InputError(f"learning needs at least {FEWEST_EDGES} edges, and the network has {m}")
    if graph.events is not None and (times := _count_times(graph)) < FEWEST_TIMES:
        raise InputError(
            f"too few distinct times: learning from time needs new links at {FEWEST_TIMES} or "
            f"more, and the network has {times}. Check the column, or leave out --time"
        )


def can_learn(graph: Graph) -> bool:
    """Whether what a holdout leaves of a network is enough to train on."""
    timed = graph.events is not None
    return len(graph.edges) >= FEWEST_EDGES and not (timed and _count_times(graph) < 2)


def _count_times(graph: Graph) -> int:
    return len(np.unique(graph.first_times))
