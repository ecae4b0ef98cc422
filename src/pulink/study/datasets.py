"""A network of the study, with any test links that come with it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pulink.config.study import Protocol
from pulink.evaluation.leakage import without_derived
from pulink.graph.graph import Graph
from pulink.graph.kinds import without
from pulink.study.tasks import NO_PAIRS


class Dataset(NamedTuple):
    """Each list holds distinct pairs that are open in `graph`."""

    graph: Graph
    later: np.ndarray | None = None
    test: np.ndarray | None = None
    test_non_edges: np.ndarray | None = None
    validation: np.ndarray = NO_PAIRS
    own_non_edges: np.ndarray | None = None  # rows of a test link, then one of its non-edges
    labelled: bool = False  # whether the file of test links also marks non-edges
    set_aside: tuple[str, ...] = ()  # a sentence for each piece of data that would leak


def without_leaks(data: Dataset, protocol: Protocol) -> Dataset:
    """Without the data that was computed from links which the protocol tests on.

    It must go before any link is hidden, since only all the links together show what it is.
    """
    graph, found = data.graph, {"later": data.later, "given": data.test}.get(protocol.hide)
    if protocol.edges_only:
        return data  # it gives no method any such data
    if found is None:
        graph, derived = without_derived(graph)
    else:
        bare = without(graph, "time", "weights")
        whole = bare.with_edges(np.concatenate([graph.edges, data.validation, found]))
        whole, derived = without_derived(whole)
        graph = replace(whole, edges=graph.edges, weights=graph.weights, events=graph.events)
    return data._replace(graph=graph, set_aside=tuple(map(str, derived)))
