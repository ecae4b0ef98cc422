"""Contaminated cross-validation over unordered node pairs."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.holdouts import Hiding, hiding_order
from pulink.files import StrPath, write_arrays
from pulink.graph.graph import Graph
from pulink.seeds import derive_seed

UNLABELED, OBSERVED, TEST = range(3)
MAX_PAIRS = 20_000_000
MIN_OBSERVED = 5  # the PU methods set some positives aside


class Fold(NamedTuple):
    """All that a method may see. The test pairs' labels are not part of it."""

    train: np.ndarray
    observed: np.ndarray
    test: np.ndarray

    def observed_graph(self, graph: Graph) -> Graph:
        """The nodes of `graph`, linked only by this fold's observed training edges."""
        return graph.with_edges(self.train[self.observed])


@dataclass(frozen=True)
class Splits:
    """Node pairs, whether each is truly linked, and its role in each fold."""

    pairs: np.ndarray
    linked: np.ndarray
    roles: np.ndarray  # [fold, pair]

    def folds(self) -> Iterator[Fold]:
        for roles in self.roles:
            train = roles != TEST
            yield Fold(self.pairs[train], roles[train] == OBSERVED, self.pairs[~train])

    def test_labels(self) -> list[np.ndarray]:
        return [self.linked[roles == TEST] for roles in self.roles]

    def hidden_counts(self) -> np.ndarray:
        return (self.linked & (self.roles == UNLABELED)).sum(axis=1)

    def save(self, path: StrPath) -> None:
        write_arrays(path, vars(self))

    @classmethod
    def load(cls, path: StrPath) -> "Splits":
        with np.load(path) as arrays:
            return cls(**arrays)


def make_splits(
    graph: Graph,
    *,
    pollution: float,
    hiding: Hiding = "random",
    folds: int = 3,
    repeats: int = 1,
    max_folds: int | None = None,
    non_edges: int | None = None,
    seed: int = 0,
) -> Splits:
    """Repeated stratified folds over the edges and `non_edges` unlinked pairs (default: all).

    In each fold `pollution` of the training edges, a share below 1 or else a count, lose their
    label. The folds do not depend on it, and a higher level hides what a lower one hides.
    """
    pairs, linked = _samples(graph, non_edges, np.random.default_rng(derive_seed(seed, "pairs")))
    if min(linked.sum(), (~linked).sum()) < folds:
        raise InputError(
            f"{folds} folds need as many edges and unlinked pairs; "
            f"this network has {linked.sum()} and {(~linked).sum()}"
        )
    roles = np.full((folds * repeats, len(pairs)), UNLABELED, np.int8)[:max_folds]
    for number, role in enumerate(roles):
        repeat, fold = divmod(number, folds)
        rng = np.random.default_rng(derive_seed(seed, "folds", repeat))
        for stratum in (linked, ~linked):
            role[rng.permutation(np.flatnonzero(stratum))[fold::folds]] = TEST
        edges = np.flatnonzero(linked & (role != TEST))
        rng = np.random.default_rng(derive_seed(seed, "hiding", number))
        order = hiding_order(pairs[edges], hiding, rng)
        role[edges[order[_count_hidden(pollution, len(edges)) :]]] = OBSERVED
    return Splits(pairs, linked, roles)


def by_precedence(pairs: np.ndarray, precedence: np.ndarray) -> np.ndarray:
    """Concatenated features depend on which node comes first, and ids must not decide that."""
    return np.take_along_axis(pairs, precedence[pairs].argsort(axis=1), axis=1)


def _samples(
    graph: Graph, non_edges: int | None, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    count = min(graph.pairs.n_open, non_edges or MAX_PAIRS)
    if count + len(graph.edges) > MAX_PAIRS:
        raise InputError(f"the grid takes at most {MAX_PAIRS:,} pairs; lower `non_edges`")
    if non_edges and count < non_edges:
        warnings.warn(
            f"the graph has {count:,} non-edges, not the {non_edges:,} asked for", stacklevel=3
        )
    precedence = rng.permutation(graph.n_nodes)
    pairs = np.concatenate([graph.edges, graph.pairs.sample(count, rng)]).astype(np.int32)
    order = rng.permutation(len(pairs))
    pairs = pairs[order]
    if graph.n_left is None and not graph.directed:
        pairs = by_precedence(pairs, precedence)
    return pairs, order < len(graph.edges)


def _count_hidden(pollution: float, n_edges: int) -> int:
    hidden = round(pollution * n_edges if pollution < 1 else pollution)
    if n_edges - hidden < MIN_OBSERVED:
        raise InputError(
            f"pollution {pollution:g} hides {hidden} of a fold's {n_edges} training edges, but "
            f"{MIN_OBSERVED} must stay observed; lower it or use a larger network"
        )
    return hidden
