"""What the links' direction says about a link from u to v. Here A[u, v] is 1 for such a link."""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, of_both_ends
from pulink.predictor.features.neighbourhoods import Neighbourhoods
from pulink.predictor.features.products import inverse, scaled, weighted_paths
from pulink.threads import Threads

LEVEL_STEPS = 30
ROLES = ("broad_vote", "narrow_vote", "mean_cosine", "best_cosine", "nearest_cosine", "diffusion")


class Direction(Block):
    @staticmethod
    def suits(graph: Graph) -> bool:
        return graph.directed

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        n, ones = graph.n_nodes, np.ones(len(graph.edges), np.float32)
        out = sparse.csr_array((ones, graph.edges.T.astype(np.int32)), shape=(n, n))
        self._graph, self._steps = graph, {"out": out, "in": out.T.tocsr()}
        sent, received = out.sum(axis=1), out.sum(axis=0)
        # SpringRank: levels for which each link climbs by 1, as nearly as can be.
        levels, both = np.zeros(n), out + out.T
        for _ in range(LEVEL_STEPS):
            levels += 0.8 * ((both @ levels + received - sent) / (sent + received + 0.2) - levels)
        self._of_nodes = {"out_degree": sent, "in_degree": received, "level": levels}
        self._of_nodes["in_share"] = (received + 0.5) / (sent + received + 1)
        for name, step in self._steps.items():
            mean = scaled(step, inverse(step.sum(axis=1)))
            self._of_nodes[f"{name}_neighbours_out_degree"] = mean @ sent
            self._of_nodes[f"{name}_neighbours_in_degree"] = mean @ received
        # Each node once as a sender and once as a receiver.
        roles = Graph(np.arange(2 * n), graph.edges + np.array([0, n]), n_left=n)
        self._roles = Neighbourhoods(roles, rng)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        columns = of_both_ends(self._of_nodes, pairs)
        columns["reciprocates"] = self._graph.pairs.is_link(pairs[:, ::-1])
        columns["climb"] = columns["level_v"] - columns["level_u"]
        share = inverse(self._graph.degrees)
        for first, step in self._steps.items():
            for second, onward in self._steps.items():
                # Resource allocation over the paths u - w - v whose links point these ways, and
                # over those that go one step further, to v, the way of their first.
                last = scaled(self._steps["in" if first == "out" else "out"], columns=share)
                paths = weighted_paths(scaled(step, columns=share), onward, last, pairs, threads)
                columns[f"{first}_{second}"] = paths.two
                columns[f"{first}_{second}_{first}"] = paths.three
        receivers = np.array([0, self._graph.n_nodes], np.int32)
        roles = self._roles.columns(pairs + receivers, threads)
        return columns | {f"roles.{name}": roles[name] for name in roles if name.startswith(ROLES)}
