"""Which pairs are listed, and the table that lists them."""

from typing import Any

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.selection import first_of_each
from pulink.io.lookup import SCORED, locate
from pulink.io.sides import side_names
from pulink.kernels import kernel
from pulink.predictor.ranking.evidence import evidence, named
from pulink.predictor.ranking.ranker import EXACT_TOP, Ranker
from pulink.predictor.validation.probability import Basis

MOST_ROWS = 20_000_000
BATCH = 2_000_000  # pairs
NEW, UNKNOWN = "new node", "new node: rests on popularity alone"

Listed = tuple[np.ndarray, np.ndarray]  # pairs and their scores


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, int | np.integer) and count >= 1):
            raise InputError(f"{name} must be a whole number, 1 or more, or None")


def check_rows(graph: Graph, nodes: np.ndarray, count: int) -> None:
    if min(count, graph.n_nodes) * len(nodes) > MOST_ROWS:
        raise InputError(f"at most {MOST_ROWS // len(nodes):,} links a node fit; ask for fewer")


def best_first(listed: Listed, top: int | None) -> Listed:
    """The `top` pairs. Ties keep their order."""
    pairs, scores = listed
    least = np.partition(scores, -top)[-top] if top and top < len(scores) else -np.inf
    (kept,) = np.nonzero(scores >= least)
    best = kept[np.argsort(-scores[kept], kind="stable")][:top]
    return pairs[best], scores[best]


def likeliest(ranker: Ranker, top: int | None, barred: np.ndarray) -> Listed:
    """Pairs that hold the `top` best of those that are not `barred`."""
    depth = top and top + len(barred)
    sample = ranker.sample if depth and depth <= EXACT_TOP else ranker.sample_to(depth)
    kept = (sample.weights == 1) & ~ranker.graph.pairs.is_among(sample.pairs, barred)
    return sample.pairs[kept], sample.scores[kept]


def capped(ranker: Ranker, top: int | None, cap: int, barred: np.ndarray) -> Listed:
    """The best pairs in turn, passing over those with a node that is already in `cap` rows."""
    for depth in (top, None):  # the usual candidates seldom run out
        pairs, scores = best_first(likeliest(ranker, depth, barred), None)
        rows = _within_cap(pairs, np.full(ranker.graph.n_nodes, cap))
        if not top or len(rows) >= top:
            break
    return pairs[rows], scores[rows]


def best_of_nodes(
    ranker: Ranker, nodes: np.ndarray, count: int, part: tuple[int, int], barred: np.ndarray
) -> Listed:
    """For a part of the sorted `nodes`, each one's `count` best pairs that are not `barred`."""
    graph = ranker.graph
    check_rows(graph, nodes, count)
    if not 0 <= part[0] < part[1]:
        raise InputError(f"part must be (i, n) with i from 0 to n - 1, not {part}")
    nodes = np.array_split(nodes, part[1])[part[0]]
    spare = np.bincount(barred.ravel(), minlength=graph.n_nodes)
    blank, nodes = nodes[ranker.blank[nodes]], nodes[~ranker.blank[nodes]]
    groups = {count + spare.max(): nodes[spare[nodes] > 0], count: nodes[spare[nodes] == 0]}
    pairs, scores = _joined(
        [ranker.best_partners(some, k) for k, some in groups.items() if len(some)]
        + _with_best_linked(ranker, blank, count + spare.max())
    )
    (rows,) = np.nonzero(~graph.pairs.is_among(pairs, barred))
    rows = rows[first_of_each(pairs[rows, 0], count, -scores[rows])]
    return pairs[rows], scores[rows]


def all_partners(
    ranker: Ranker, nodes: np.ndarray, top: int | None, barred: np.ndarray, end: int
) -> Listed:
    """The best of all pairs of each node in turn. The node is each pair's `end`, 0 or 1."""
    graph, found = ranker.graph, []
    for some in np.array_split(nodes, 1 + len(nodes) * graph.n_nodes // BATCH):
        pairs = ranker.listable.open_from(some, end)
        pairs = pairs[~graph.pairs.is_among(pairs, barred)]
        scores, turn = ranker.score(pairs), pd.factorize(pairs[:, end])[0]
        rows = first_of_each(turn, top or graph.n_nodes, -scores)
        found.append((pairs[rows], scores[rows]))
    return _joined(found)


def link_table(
    ranker: Ranker, listed: Listed, ranks: np.ndarray, basis: Basis | None
) -> pd.DataFrame:
    """The table of every listing: ids, score, probability and evidence."""
    graph, (pairs, scores) = ranker.graph, listed
    table = pd.DataFrame({"rank": ranks, **_ends(graph, pairs)})
    if graph.n_left is not None:
        table["source_side"] = np.where(pairs[:, 0] < graph.n_left, *side_names(graph))
    table["score"] = scores
    table["probability"] = np.float32(
        np.nan if basis is None else basis.probabilities(graph, *listed)
    )
    if ranker.listable is not graph.pairs:
        table["repeat"] = pd.array(graph.pairs.is_link(pairs), "boolean")
    if (new := graph.degrees == 0).any():
        kinds = [nodes[pairs].any(axis=1) for nodes in (ranker.blank, new)]
        table["note"] = np.select(kinds, [UNKNOWN, NEW], "")
    return table.join(evidence(graph, pairs))


def asked_table(
    ranker: Ranker, asked: pd.DataFrame, tested: np.ndarray, basis: Basis | None
) -> pd.DataFrame:
    """`link_table` with a row for each pair of ids in `asked`, and its status."""
    graph = ranker.graph
    pairs, status = locate(asked, graph)
    status = np.where((pairs >= 0).all(axis=1) & ranker.listable.is_open(pairs), SCORED, status)
    status = np.where((status == SCORED) & graph.pairs.is_among(pairs, tested), "tested", status)
    (rows,) = np.nonzero(status == SCORED)
    scores = ranker.score(pairs[rows])
    ranks = pd.Series(scores).rank(method="first", ascending=False).to_numpy(int)
    table = link_table(ranker, (pairs[rows], scores), ranks, basis).set_axis(rows)
    table = table.astype(dict.fromkeys(table.select_dtypes("integer"), "Int64"))
    table = table.reindex(asked.index).assign(**_ends(graph, pairs) | dict(asked.items()))
    table.insert(table.columns.get_loc("probability") + 1, "status", status)
    return table


@kernel()
def _within_cap(pairs: np.ndarray, room: np.ndarray) -> np.ndarray:
    kept = np.zeros(len(pairs), np.bool_)
    for row, (u, v) in enumerate(pairs):
        if room[u] and room[v]:
            kept[row], room[u], room[v] = True, room[u] - 1, room[v] - 1
    return np.flatnonzero(kept)


def _with_best_linked(ranker: Ranker, nodes: np.ndarray, count: int) -> list[Listed]:
    """Each of `nodes` with about `count` partners of the most links."""
    graph = ranker.graph
    found, count = [], count + np.bincount(graph.non_links.ravel()).max(initial=0) + 1
    for side, others in graph.pairs.sides:
        best = others[np.argsort(-graph.degrees[others], kind="stable")[:count]]
        pairs = np.stack(np.meshgrid(np.intersect1d(nodes, side), best, indexing="ij"), -1)
        pairs = pairs.reshape(-1, 2)[graph.pairs.is_open(pairs.reshape(-1, 2))]
        found.append((pairs, ranker.score(pairs)))
    return found


def _ends(graph: Graph, pairs: np.ndarray) -> dict[str, Any]:
    return named(graph, "source", pairs[:, 0]) | named(graph, "target", pairs[:, 1])


def _joined(parts: list[Listed]) -> Listed:
    pairs, scores = zip((np.empty((0, 2), int), np.empty(0, np.float32)), *parts, strict=True)
    return np.concatenate(pairs), np.concatenate(scores)
