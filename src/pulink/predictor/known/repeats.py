"""Which known links will be recorded again in the next period."""

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.predictor.features.block import Columns, of_both_ends
from pulink.predictor.ranking.trees import Boosting
from pulink.seeds import derive_seed
from pulink.threads import Threads

LIFETIMES = (0.1, 0.3, 1, 3, 10, 30)  # in periods; an event of age a counts exp(-a / lifetime)
DECAYED_COUNTS = {f"decayed_count_{life}": life for life in LIFETIMES}
STARTS = 1 + np.arange(12) / 2  # of the periods to learn from, in periods before now
MOST_EXAMPLES = 20_000  # from each
SLOTS = 7  # parts of a period, each of which counts as active or not
BOOSTING = Boosting(max_depth=4, min_child_weight=10, eta=0.15)


class NoRepeats(InputError):
    """The recent past holds no repeat to learn from."""


def repeat_scores(
    graph: Graph, length: float, seed: int, threads: Threads, now: float | None = None
) -> np.ndarray:
    """For each edge, the log odds of an event within `length` after `now`: the last, by default."""
    from pulink.predictor.training.learner import Examples, learn  # imports XGBoost

    assert graph.events is not None
    now = graph.events.time[-1] if now is None else now
    rng, parts, pairs, repeated = np.random.default_rng(derive_seed(seed, "repeats")), [], [], []
    for start in now - length * STARTS:
        known = rng.permutation(np.flatnonzero(graph.first_times <= start))[:MOST_EXAMPLES]
        parts.append({name: of[known] for name, of in _features(graph, start, length).items()})
        pairs.append(graph.edges[known])
        repeated.append(recorded(graph, start, start + length)[known])
    labels = np.concatenate(repeated)
    if not labels.any():
        raise NoRepeats(
            "--repeats learns from links that were recorded again, and none was in the last "
            f"{STARTS[-1]:g} periods. Give a row for each time that a link was seen"
        )
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    examples = Examples(np.concatenate(pairs), labels, np.ones(len(labels)), columns)
    with threadpool_limits(1):
        scorer = learn(examples, BOOSTING, derive_seed(seed, "repeat trees"), threads)
    return scorer.score(_features(graph, now, length), threads)


def recorded(graph: Graph, start: float, stop: float) -> np.ndarray:
    """A mask of the edges with an event after `start`, up to and including `stop`."""
    assert graph.events is not None
    within = (start < graph.events.time) & (graph.events.time <= stop)
    return np.bincount(graph.events.edge[within], minlength=len(graph.edges)) > 0


def decayed_counts(graph: Graph, now: float, length: float) -> Columns:
    """Each edge's events up to `now`, fading over each of LIFETIMES."""
    assert graph.events is not None
    past = graph.events.time <= now
    edges, ages = graph.events.edge[past], (now - graph.events.time[past]) / length
    return {
        name: np.bincount(edges, np.exp(-ages / life), len(graph.edges))
        for name, life in DECAYED_COUNTS.items()
    }


def _features(graph: Graph, now: float, length: float) -> Columns:
    """How much and how lately each edge, its reverse and its two nodes were active."""
    assert graph.events is not None
    m, n, past = len(graph.edges), graph.n_nodes, graph.events.time <= now
    edges, ages = graph.events.edge[past], (now - graph.events.time[past]) / length
    latest = np.zeros(m)
    np.maximum.at(latest, edges, 1 / (ages + LIFETIMES[0]))
    columns = {"latest": latest, **decayed_counts(graph, now, length)}

    of_nodes: Columns = {}
    for name, values in columns.items():  # one busy pair counts for no more than another
        sent, received = (np.bincount(ends, np.minimum(values, 1), n) for ends in graph.edges.T)
        ways = {"sent": sent, "received": received} if graph.directed else {"all": sent + received}
        of_nodes |= {f"{name}_{way}": totals for way, totals in ways.items()}
    if graph.directed:
        reverse = find(graph.pairs.keys(graph.edges[:, ::-1]), graph.pairs.keys(graph.edges))
        columns |= {f"reverse_{name}": of[reverse] * (reverse >= 0) for name, of in columns.items()}

    slots, active = np.divmod(np.unique((ages * SLOTS).astype(np.int64) * m + edges), m)
    for life in LIFETIMES[2:]:  # a burst counts once
        columns[f"active_{life}"] = np.bincount(active, np.exp(-slots / SLOTS / life), m)
    columns["age"] = (now - graph.first_times) / length
    return columns | of_both_ends(of_nodes, graph.edges)
