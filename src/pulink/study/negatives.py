"""The pairs that hidden links are ranked against. None of them is a link, known or hidden."""

import numpy as np
from scipy import sparse

from pulink.errors import InputError
from pulink.evaluation.holdouts import HORIZON
from pulink.graph.baselines import row_products
from pulink.graph.graph import Graph
from pulink.graph.neighbours import neighbour_scores
from pulink.graph.pairs import Pairs
from pulink.graph.paths import path_scores
from pulink.threads import Threads

POOL = 20_000_000  # the most pairs that are searched for likely ones
BATCH = 4_000_000  # pairs that are scored at once
HARD = 500  # non-edges of each test link, half for each end
MOST_SEARCHED = 1_000_000_000  # pairs, for hard non-edges


def weighted_non_edges(
    observed: Graph, truth: Pairs, most: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """At most `most` pairs that stand for all that are open in `truth`, and how many each does.

    The top of a ranking decides its average precision, and a uniform sample is too thin there.
    So the pairs that simple scores favour are all kept, and only the rest are sampled. The
    weighted count of the pairs above any score is unbiased, whichever predictor gave it.
    """
    pool = truth.sample(max(POOL, most), rng)
    weights = np.full(len(pool), truth.n_open / max(len(pool), 1))
    if len(pool) <= most:
        return pool, weights
    parts = np.array_split(pool, 1 + len(pool) // BATCH)
    signs = np.hstack([_signs_of_a_link(observed, part) for part in parts])
    kept, each = np.zeros(len(pool), bool), 3 * most // (4 * len(signs))
    for scores in signs:
        kept |= scores > np.partition(scores, -1 - each)[-1 - each]
    rest = np.flatnonzero(~kept)
    drawn = rng.choice(rest, most - kept.sum(), replace=False)
    weights[drawn] *= len(rest) / len(drawn)
    kept[drawn] = True
    return pool[kept], weights[kept]


def hard_non_edges(
    observed: Graph, truth: Pairs, links: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Rows of a link and one of its own non-edges, which keeps one end and replaces the other.

    As in HeaRT (Li and others, 2023), each end gets the partners with the best rank by any of a few
    simple scores, and random ones where those run out. Only nodes with a link are partners.
    """
    if 2 * len(links) * observed.n_nodes > MOST_SEARCHED:
        raise InputError(
            f"against: hard would search more than {MOST_SEARCHED:,} pairs; lower the network's "
            f"`non_edges` to {MOST_SEARCHED // (2 * observed.n_nodes) * HARD:,}"
        )
    linked, rows = np.flatnonzero(observed.degrees), [np.empty((0, 4), np.int64)]
    for end in (0, 1):
        for part in in_batches(links, observed):
            pairs = part.repeat(len(linked), axis=0)
            pairs[:, 1 - end] = np.tile(linked, len(part))
            is_open = truth.is_open(pairs)
            places = _best_places(observed, pairs, is_open.reshape(len(part), -1), rng)
            chosen = places.argsort(axis=1)[:, : HARD // 2]
            chosen = (chosen + len(linked) * np.arange(len(part))[:, None]).ravel()
            chosen = chosen[is_open[chosen]]
            rows.append(np.hstack([part[chosen // len(linked)], pairs[chosen]]))
    return np.concatenate(rows)


def in_batches(rows: np.ndarray, graph: Graph) -> list[np.ndarray]:
    """Parts of `rows` that are small enough to pair each row with every node."""
    size = max(BATCH // graph.n_nodes, 1)
    return np.split(rows, range(size, len(rows), size))


def _signs_of_a_link(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    """A row for each cheap score: paths of three, shared neighbours, degree, recent activity."""
    signs = [path_scores(graph, pairs, Threads())["l3"], graph.degrees[pairs].prod(axis=1)]
    if graph.n_left is None:
        signs.append(neighbour_scores(graph, pairs)["resource_allocation"])
    if graph.events is not None:
        count = len(graph.events.time)
        recent = graph.with_events(np.arange(count) >= (1 - HORIZON) * count)
        signs.append(recent.degrees[pairs].prod(axis=1))
    return np.array(signs, np.float32)


def _best_places(
    graph: Graph, pairs: np.ndarray, is_open: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Each pair's best place in its row of `is_open`, by any score above 0. Ties fall at random."""
    asked = pairs[is_open.ravel()]
    scores = [
        neighbour_scores(graph, asked)["resource_allocation"],
        path_scores(graph, asked, Threads())["personalised_pagerank"],
    ]
    if words := [a.values for a in graph.attributes if a.kind == "words"]:
        counts = sparse.hstack(words, "csr")
        lengths = np.sqrt(counts.power(2).sum(axis=1)).clip(min=1e-12)
        scores.append(row_products(counts, counts, asked) / lengths[asked].prod(axis=1))
    luck, last = rng.random(is_open.shape), is_open.shape[1]
    best, table = np.full(is_open.shape, last), np.zeros(is_open.shape)
    for values in scores:
        table[is_open] = values
        places = np.lexsort([luck, -table]).argsort(axis=1)
        best = np.where(table > 0, np.minimum(best, places), best)
    return np.where(is_open, best + luck, np.inf)
