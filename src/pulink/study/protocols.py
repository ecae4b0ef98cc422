"""From a data set and a protocol to tasks, and to the truth that is kept from the predictors."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pulink.config.study import Protocol
from pulink.errors import InputError
from pulink.evaluation.holdouts import (
    Holdout,
    hide_edges,
    hide_future,
    hide_nodes,
    hiding_order,
)
from pulink.evaluation.per_user import hide_latest
from pulink.graph.graph import Graph
from pulink.graph.pairs import Pairs
from pulink.io.nodes.renumbering import renumbered
from pulink.seeds import derive_seed
from pulink.study.datasets import NO_PAIRS, Dataset
from pulink.study.negatives import weighted_non_edges
from pulink.study.tasks import Task, Truth

FEWEST_PAIRS = 2  # of each kind, for a metric and its interval


class Hidden(NamedTuple):
    holdout: Holdout
    validation: np.ndarray = NO_PAIRS  # links that are in neither part of the holdout
    new_nodes: np.ndarray | None = None  # if given, only their pairs are tested


def make_split(
    data: Dataset, protocol: Protocol, most_non_edges: int, seed: int, number: int
) -> tuple[Task, Truth]:
    """The split of that `number`. Protocols that hide alike get the same links hidden."""
    rng = np.random.default_rng(derive_seed(seed, "study", number))
    hidden = _hide(data, protocol, rng)
    links, others, weights = _contest(data, protocol, hidden, most_non_edges, rng)
    if min(len(links), len(others)) < FEWEST_PAIRS:
        raise InputError(
            f"this protocol leaves {len(links)} test links and {len(others)} other pairs, and "
            f"needs {FEWEST_PAIRS} of each; use a larger test or a larger network"
        )
    observed = replace(hidden.holdout.observed, notes=())  # they count the whole file's rows
    pairs = observed.pairs.canonical(np.concatenate([links, others]))
    order = np.argsort(observed.pairs.keys(pairs))
    pairs, weights = pairs[order], np.concatenate([np.ones(len(links)), weights])[order]
    truth = Truth(order < len(links), weights, hidden.holdout.is_warm(pairs))
    return Task(observed, hidden.validation, pairs), truth


def _hide(data: Dataset, protocol: Protocol, rng: np.random.Generator) -> Hidden:
    graph = data.graph
    if protocol.hide in ("future", "latest") and graph.events is None:
        raise InputError(f"hide: {protocol.hide} needs times; name the network's `time` column")
    match protocol.hide:
        case "random" | "degree":
            order = hiding_order(graph.edges, protocol.hide, rng)
            shares = np.cumsum([protocol.test, protocol.validation])
            test, validation, _ = np.split(order, np.rint(shares * len(order)).astype(int))
            observed = hide_edges(graph, np.concatenate([test, validation])).observed
            return Hidden(Holdout(observed, graph.edges[test]), graph.edges[np.sort(validation)])
        case "nodes":
            nodes = _new_nodes(graph, protocol, rng)
            return Hidden(hide_nodes(graph, nodes), new_nodes=nodes)
        case "future":
            if np.ptp(graph.first_times) == 0:
                raise InputError("hide: future needs links that first appear at different times")
            return Hidden(_among_known_nodes(hide_future(graph, 1 - protocol.test)))
        case "latest":
            return Hidden(hide_latest(graph, int(rng.integers(2**32))))
        case "later":
            return Hidden(Holdout(graph, _needed(data.later, "later")))
        case "given":
            return Hidden(Holdout(graph, _needed(data.test, "test")), data.validation)


def _new_nodes(graph: Graph, protocol: Protocol, rng: np.random.Generator) -> np.ndarray:
    nodes = np.flatnonzero(graph.degrees)
    if protocol.side:
        if graph.n_left is None:
            raise InputError("this protocol hides one side's nodes; the network is not bipartite")
        nodes = nodes[(nodes < graph.n_left) == (protocol.side == "left")]
    return rng.choice(nodes, max(1, round(protocol.test * len(nodes))), replace=False)


def _among_known_nodes(holdout: Holdout) -> Holdout:
    """Without the nodes that have no link yet. That they will come is news of the future."""
    graph, known = holdout.observed, holdout.observed.degrees > 0
    moved = np.where(known, known.cumsum() - 1, -1)
    n_left = None if graph.n_left is None else int(known[: graph.n_left].sum())
    hidden = holdout.hidden[holdout.is_warm(holdout.hidden)]
    return Holdout(renumbered(graph, moved, graph.ids[known], n_left), moved[hidden])


def _contest(
    data: Dataset, protocol: Protocol, hidden: Hidden, most: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The test links, the pairs that they are ranked against, and those pairs' weights."""
    graph, links = hidden.holdout
    every = graph.pairs.distinct(np.concatenate([graph.edges, hidden.validation, links]))
    truth = Pairs(graph.n_nodes, graph.n_left, graph.directed, every, graph.non_links)
    match protocol.against:
        case "given":
            others = _needed(data.test_non_edges, "test_non_edges")
        case "reversed":
            if not graph.directed:
                raise InputError("against: reversed needs a network with `directed: true`")
            links = links[truth.is_open(links[:, ::-1])]
            others = links[:, ::-1]
        case "all" if hidden.new_nodes is not None:
            pool = truth.sample(most, rng)
            others = pool[np.isin(pool, hidden.new_nodes).any(axis=1)]
            return links, others, np.full(len(others), truth.n_open / max(len(pool), 1))
        case "all":
            return links, *weighted_non_edges(graph, truth, most, rng)
        case "share":
            count = round(truth.n_open * len(links) / len(every))
            others = truth.sample(min(count, most), rng)
            return links, others, np.full(len(others), count / max(len(others), 1))
        case "sampled":
            others = truth.sample(min(len(links), most), rng)
    return links, others, np.ones(len(others))


def _needed(pairs: np.ndarray | None, key: str) -> np.ndarray:
    if pairs is None:
        raise InputError(f"this protocol needs a file under the network's key `{key}`")
    return pairs
