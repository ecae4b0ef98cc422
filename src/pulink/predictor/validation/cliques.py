"""Networks that are unions of cliques, as those of co-authors are.

A link hidden from a clique leaves a hole that any score finds. The network itself has hardly any
such holes, so that test says nothing of its ranking. Whole cliques are hidden instead.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.pairs import find

SAMPLE = 200  # links
LEAST_SHARE = 0.5  # of the links, in cliques that no other node nearly belongs to


def is_union_of_cliques(graph: Graph) -> bool:
    """Whether most links lie in a clique to which no other node lacks just one link."""
    if graph.n_left is not None:
        return False
    links = graph.edges[np.random.default_rng(0).permutation(len(graph.edges))[:SAMPLE]]
    allowed = (1 - LEAST_SHARE) * len(links)
    for u, v in links:
        members = _clique_around(graph, u, v)
        reached = np.concatenate([_neighbours(graph, node) for node in members])
        near = np.unique_counts(reached).counts == len(members) - 1  # as each member is
        allowed -= len(members) < 3 or near.sum() > len(members)
        if allowed < 0:
            return False
    return True


def clique_numbers(graph: Graph, rows: np.ndarray) -> np.ndarray:
    """For each edge, which of the cliques that begin with the edges `rows` holds it, or -1.

    A clique begins with the link of its two lowest nodes, so a large one is no likelier taken.
    A link that another clique has too is left to that one, where it would leave a hole.
    """
    keys, numbers = graph.pairs.keys(graph.edges), np.full(len(graph.edges), -1)
    links = graph.edges[rows]
    links = links[(links[:, 0] < links[:, 1]) | ~graph.pairs.is_link(links[:, ::-1])]
    for number, (u, v) in enumerate(links):
        members = _clique_around(graph, u, v)
        if sorted(members)[1] == max(u, v):
            own = [
                [(a, b), (b, a)]
                for a, b in combinations(members, 2)
                if len(_clique_around(graph, a, b, members)) < np.clip(len(members), 3, 4)
            ]
            found = find(graph.pairs.keys(np.array(own, int).reshape(-1, 2)), keys)
            numbers[found[found >= 0]] = number
    return numbers


def _clique_around(graph: Graph, u: int, v: int, barred: Sequence[int] = ()) -> list[int]:
    """A maximal clique. Nodes with few links join first, as they belong to few other cliques."""
    members, shared = [u, v], _neighbours(graph, u)
    shared = shared[find(shared, np.sort(barred)) < 0]
    while len(shared := shared[find(shared, _neighbours(graph, members[-1])) >= 0]):
        members.append(shared[graph.degrees[shared].argmin()])
    return members


def _neighbours(graph: Graph, node: int) -> np.ndarray:
    return graph.adjacency.indices[slice(*graph.adjacency.indptr[node : node + 2])]
