"""What the related networks say of a pair: the weight of its paths along each chosen metapath."""

from functools import cache, lru_cache
from itertools import groupby

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.graph.related import Related
from pulink.predictor.features.block import Block, Columns, of_both_ends
from pulink.predictor.features.nearest import strongest
from pulink.predictor.features.products import scaled
from pulink.predictor.features.relation_paths import STAY, Metapath, Steps, path_weights
from pulink.threads import Threads

NEIGHBOURS = 10  # of a node through the related networks, and the links kept at each step to them


class Metapaths(Block):
    @staticmethod
    def suits(graph: Graph) -> bool:
        return bool(used_relations(graph))

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._steps = steps = Steps(graph)
        self._metapaths = followed(graph, steps)
        outer = {s for path in self._metapaths for s in (path[0], steps.back(path[2])) if s > 1}
        self._degrees = {f"degree_{s}": np.diff(steps[s].indptr) for s in sorted(outer)}

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        steps = self._steps
        columns: Columns = {}
        for metapath, name in self._metapaths.items():
            weights = path_weights(steps.matrices(metapath), pairs, threads)
            columns[name] = columns.get(name, 0) + weights
        own = steps.matrices((0, steps.back(0), 0))
        related = np.sum(list(columns.values()), axis=0)
        columns |= {"related_sum": related, "sum": related + path_weights(own, pairs, threads)}
        return columns | of_both_ends(self._degrees, pairs)


def followed(graph: Graph, steps: Steps) -> dict[Metapath, str]:
    """The chosen metapaths with their features' names. If a pair has no order, also reversed."""
    assert graph.related is not None
    names = {tuple(path): "_".join(map(str, path)) for path in graph.related.metapaths.tolist()}
    if graph.n_left is None and not graph.directed:
        names |= {steps.reverse(path): name for path, name in names.items()}
    return names


def sum_of_paths(graph: Graph, pairs: np.ndarray, threads: Threads) -> np.ndarray:
    """The weight of all paths of two and three links, along any metapath. It needs no training."""
    steps = Steps(graph)
    first, *others = (steps[step] for step in steps.numbers)
    every, pairs = sum(others, first), graph.pairs.canonical(pairs)
    return path_weights([every, every + steps[STAY], every], pairs, threads)


def used_relations(graph: Graph) -> list[str]:
    """The names of the related networks that a chosen metapath follows."""
    if graph.related is None:
        return []
    numbers = np.unique(graph.related.metapaths // 2)
    return [graph.related.relations[number - 1].name for number in numbers[numbers > 0]]


@lru_cache(maxsize=1)  # a graph's holdouts share its related networks
def related_neighbours(related: Related) -> sparse.csr_array:
    """A symmetric matrix among the graph's nodes, of those most closely joined by related links.

    A walk that may take these steps beside the graph's own links can follow the chosen metapaths.
    """
    n, own = related.n_own, np.arange(related.n_nodes) < related.n_own
    runs = (groupby(path[path != STAY], lambda step: step > 1) for path in related.metapaths)
    stretches = {tuple(steps) for run in runs for is_related, steps in run if is_related}

    @cache
    def pruned(step: int, homeward: bool) -> sparse.csr_array:
        matrix = related.relations[step // 2 - 1].steps[step % 2]
        return strongest(scaled(matrix, columns=own) if homeward else matrix, NEIGHBOURS)

    found = sparse.csr_array((len(own), len(own)), dtype=np.float32)
    for stretch in sorted(stretches):
        reached = sparse.diags_array(own, dtype=np.float32, format="csr")
        for number, step in enumerate(stretch, 1):
            reached = strongest(reached, NEIGHBOURS) if number > 2 else reached
            reached = reached @ pruned(step, number == len(stretch))
        found += reached
    found = strongest(found - sparse.diags_array(found.diagonal(), format="csr"), NEIGHBOURS)
    return (found + found.T)[:n, :n]
