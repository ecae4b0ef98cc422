"""How recently the two nodes, and the paths between them, were active.

The clock counts distinct links, not seconds: see `ages`.
"""

import numpy as np

from pulink.graph.baselines import ages
from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, of_both_ends
from pulink.predictor.features.weights import WeightedWalks
from pulink.threads import Threads

LIFETIMES = (0.003, 0.015, 0.07, 0.3)  # an event of age a counts exp(-a / lifetime)
PATH_LIFETIMES = (0.03, 0.2)


class History(Block):
    @staticmethod
    def suits(graph: Graph) -> bool:
        return graph.events is not None

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        assert graph.events is not None
        events, m, n = graph.events, len(graph.edges), graph.n_nodes
        elapsed, born, idle = ages(graph, events.time), ages(graph, graph.first_times), np.ones(m)
        np.minimum.at(idle, events.edge, elapsed)

        def over_links(reduce: np.ufunc, values: np.ndarray, start: float) -> np.ndarray:
            of_nodes = np.full(n, start)
            for ends in graph.edges.T:
                reduce.at(of_nodes, ends, values)
            return of_nodes

        def decayed(age: np.ndarray, lifetime: float) -> np.ndarray:
            return np.exp(-np.minimum(age / lifetime, 12))

        self._of_nodes = {
            "since_last_event": over_links(np.minimum, idle, 1.0),
            "since_last_link": over_links(np.minimum, born, 1.0),
            "since_first_link": over_links(np.maximum, born, 0.0),
        }
        for life in LIFETIMES:
            activity = np.bincount(events.edge, decayed(elapsed, life), m)
            self._of_nodes[f"events_{life}"] = over_links(np.add, activity, 0.0)
            self._of_nodes[f"new_links_{life}"] = over_links(np.add, decayed(born, life), 0.0)
        self._walks = {
            f"recent_{life}": WeightedWalks(graph, decayed(idle, life)) for life in PATH_LIFETIMES
        }

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        columns = of_both_ends(self._of_nodes, pairs)
        for name, walks in self._walks.items():
            columns |= walks.columns(name, pairs, threads)
        for name in ("since_last_event", "since_last_link", "events_0.015", "new_links_0.07"):
            columns[f"{name}_least"] = np.minimum(columns[f"{name}_u"], columns[f"{name}_v"])
        columns["arrival_gap"] = np.abs(
            columns["since_first_link_u"] - columns["since_first_link_v"]
        )
        return columns
