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
from pulink.evaluation.negatives import matched_non_edges
from pulink.evaluation.per_user import hide_latest
from pulink.graph.graph import Graph
from pulink.graph.kinds import edges_only
from pulink.graph.pairs import Pairs, find
from pulink.io.nodes.renumbering import renumbered
from pulink.seeds import derive_seed
from pulink.study import negatives
from pulink.study.datasets import Dataset
from pulink.study.tasks import FEWEST_PAIRS, NO_PAIRS, ListTruth, Task, Truth


class Hidden(NamedTuple):
    holdout: Holdout
    validation: np.ndarray = NO_PAIRS  # links that are in neither part of the holdout
    new_nodes: np.ndarray | None = None  # if given, only their pairs are tested


class RankedPairs(NamedTuple):
    """The test links, and the distinct non-edges that they are ranked against."""

    links: np.ndarray
    non_edges: np.ndarray
    weights: np.ndarray | float = 1.0  # how many pairs each non-edge stands for
    lists: np.ndarray = np.empty((0, 3), np.int64)  # rows of a list's number and a pair


def make_split(
    data: Dataset, protocol: Protocol, most_non_edges: int, seed: int, number: int
) -> tuple[Task, Truth | ListTruth]:
    """The split of that `number`. Protocols that hide alike get the same links hidden."""
    rng = np.random.default_rng(derive_seed(seed, "study", number))
    if protocol.edges_only:
        data = data._replace(graph=edges_only(data.graph))
    hidden = _hide(data, protocol, rng)
    # The graph's other notes count hidden rows.
    observed = replace(hidden.holdout.observed, notes=data.set_aside)
    if protocol.depth:
        truth_of_lists = _list_truth(hidden.holdout)
        users = np.unique(truth_of_lists.links[:, 0])
        return Task(observed, hidden.validation, NO_PAIRS, users, protocol.depth), truth_of_lists
    links, others, weights, lists = _contest(data, protocol, hidden, most_non_edges, rng)
    if min(len(links), len(others)) < FEWEST_PAIRS:
        raise InputError(
            f"this protocol leaves {len(links)} test links and {len(others)} other pairs, and "
            f"needs {FEWEST_PAIRS} of each; use a larger test or a larger network"
        )
    pairs, keys = observed.pairs.canonical(np.concatenate([links, others])), observed.pairs.keys
    order = np.argsort(keys(pairs))
    weights = np.append(np.ones(len(links)), np.broadcast_to(weights, len(others)))
    pairs = pairs[order]
    lists = np.column_stack([lists[:, 0], find(keys(lists[:, 1:]), keys(pairs))])
    truth = Truth(order < len(links), weights[order], hidden.holdout.is_warm(pairs), lists)
    return Task(observed, hidden.validation, pairs), truth


def validation_split(
    task: Task, protocol: Protocol, most_non_edges: int, seed: int, number: int
) -> tuple[Task, Truth | ListTruth]:
    """A test like the protocol's, made from what a predictor may see, to choose its settings on.

    Its links are the task's validation links, or else are hidden from the observed ones.
    """
    hide = "random" if protocol.hide in ("later", "given") else protocol.hide
    like = {
        "hide": "given" if len(task.validation) else hide,
        "against": {"given": "sampled", "own": "hard"}.get(protocol.against, protocol.against),
    }
    data, seed = Dataset(task.observed, test=task.validation), derive_seed(seed, "validation")
    return make_split(data, protocol.model_copy(update=like), most_non_edges, seed, number)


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


def _list_truth(holdout: Holdout) -> ListTruth:
    graph, links = holdout
    if graph.n_left is None:
        raise InputError("against: lists needs a bipartite network, with the users first")
    n_items = np.count_nonzero(graph.degrees[graph.n_left :])
    return ListTruth(links, holdout.is_warm(links), (n_items - graph.degrees).clip(min=1))


def _contest(
    data: Dataset, protocol: Protocol, hidden: Hidden, most: int, rng: np.random.Generator
) -> RankedPairs:
    graph, links = hidden.holdout
    every = graph.pairs.distinct(np.concatenate([graph.edges, hidden.validation, links]))
    truth = Pairs(graph.n_nodes, graph.n_left, graph.directed, every, graph.non_links)
    match protocol.against:
        case "given":
            return RankedPairs(links, _needed(data.test_non_edges, "test_non_edges"))
        case "sampled" if protocol.hide == "given" and data.labelled:
            return RankedPairs(links, _needed(data.test_non_edges, "test"))
        case "sampled":
            return RankedPairs(links, truth.sample(min(len(links), most), rng))
        case "degree":
            count = min(len(links), most)
            return RankedPairs(links, matched_non_edges(graph, truth, links, count, rng))
        case "own":
            if data.own_non_edges is None:
                raise InputError(
                    "against: own needs a test_non_edges file that gives each test link its own: "
                    "rows of a link and then a non-edge; or as many rows for each link, in the "
                    "order of the test file, that each keep one of its ends"
                )
            return _by_link(graph, data.own_non_edges)
        case "hard":
            links = rng.permutation(links)[: max(most // negatives.HARD, FEWEST_PAIRS)]
            return _by_link(graph, negatives.hard_non_edges(graph, truth, links, rng))
        case "reversed":
            if not graph.directed:
                raise InputError("against: reversed needs a network with `directed: true`")
            links = links[truth.is_open(links[:, ::-1])]
            return RankedPairs(links, links[:, ::-1])
        case "share":
            count = round(truth.n_open * len(links) / len(every))
            others = truth.sample(min(count, most), rng)
            return RankedPairs(links, others, count / max(len(others), 1))
        case "all" if protocol.by_node:
            return _by_node(hidden, truth, most, rng)
        case "all" if hidden.new_nodes is not None:
            pool = truth.sample(most, rng)
            others = pool[np.isin(pool, hidden.new_nodes).any(axis=1)]
            return RankedPairs(links, others, truth.n_open / max(len(pool), 1))
        case _:
            return RankedPairs(links, *negatives.weighted_non_edges(graph, truth, most, rng))


def _by_link(graph: Graph, own: np.ndarray) -> RankedPairs:
    """A list for each link. A row of `own` holds a link, then one of its non-edges."""
    links, keys = graph.pairs.distinct(own[:, :2]), graph.pairs.keys
    numbers = np.append(np.arange(len(links)), find(keys(own[:, :2]), keys(links)))
    lists = np.column_stack([numbers, np.concatenate([links, own[:, 2:]])])
    return RankedPairs(links, graph.pairs.distinct(own[:, 2:]), lists=lists)


def _by_node(hidden: Hidden, truth: Pairs, most: int, rng: np.random.Generator) -> RankedPairs:
    """A list for each node with a test link. Past `most` pairs, for a sample of those nodes.

    The lists stay whole, since the top of one cannot be estimated from a sample of its pairs.
    """
    graph, links = hidden.holdout
    ends = links if graph.directed else np.concatenate([links, links[:, ::-1]])
    if hidden.new_nodes is not None:
        ends = ends[np.isin(ends[:, 0], hidden.new_nodes)]
    elif graph.n_left is not None:
        ends = links
    nodes = rng.permutation(np.unique(ends[:, 0]))
    sizes = np.zeros(graph.n_nodes, int)
    for side, partners in truth.sides:
        sizes[side] = len(partners)
    nodes = nodes[: max(np.sum(sizes[nodes].cumsum() <= most), FEWEST_PAIRS)]
    ends = ends[np.isin(ends[:, 0], nodes)]
    others = np.concatenate([truth.open_from(part) for part in negatives.in_batches(nodes, graph)])
    listed = np.concatenate([ends, others])
    lists = np.column_stack([listed[:, 0], listed])
    return RankedPairs(truth.distinct(ends), truth.distinct(others), lists=lists)


def _needed(pairs: np.ndarray | None, key: str) -> np.ndarray:
    if pairs is None:
        raise InputError(f"this protocol needs a file under the network's key `{key}`")
    return pairs
