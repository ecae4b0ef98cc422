"""Training examples: hidden items, beside others that the same users did not choose."""

import numpy as np

from pulink.evaluation.holdouts import Holdout
from pulink.graph.pairs import find
from pulink.graph.selection import first_of_each
from pulink.recommender.features.matrix import ItemFeatures
from pulink.recommender.histories import Histories, numbered
from pulink.recommender.holdouts import Window

SOURCES = {"shortlist": 0.8, "popular": 0.1, "any": 0.1}  # the shares of the draws


def chosen_pairs(window: Window, most: int, rng: np.random.Generator) -> np.ndarray:
    """About `most` of the hidden (user, item) pairs, of as few users as it takes."""
    graph = window.holdout.observed
    pairs = numbered(graph, window.holdout.warm)
    pairs = pairs[first_of_each(pairs[:, 0], window.most_per_user, rng.random(len(pairs)))]
    return pairs[rng.random(graph.n_nodes)[pairs[:, 0]] * len(pairs) < most]


def draw_pairs(
    holdout: Holdout,
    chosen: np.ndarray,
    features: ItemFeatures,
    draws: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The `chosen` pairs and `draws` others for each; which are chosen; and their sampling rates.

    A rate is per chosen item of the user. The score is then the log chance that the user's next
    item is this one, and no feature is spent on how active the user will be.
    """
    known = features.known
    users, owners = np.unique(chosen[:, 0], return_inverse=True)
    listed = features.shortlist(known.take(users), 0)
    sizes = np.bincount(listed[:, 0], minlength=len(users))
    owners = owners.repeat(draws)
    source = rng.choice(len(SOURCES), len(owners), p=[*SOURCES.values()])
    items = np.choose(
        source,
        [
            listed[(sizes.cumsum() - sizes)[owners] + rng.integers(sizes[owners]), 1],
            rng.choice(known.items, len(owners)),
            rng.choice(known.most_popular, len(owners)),
        ],
    )
    drawn = np.column_stack([users[owners], items])
    nodes, space = np.add(drawn, [0, known.n_users]), holdout.observed.pairs
    drawn = drawn[space.is_open(nodes) & ~space.is_among(nodes, holdout.hidden)]
    pairs = np.concatenate([chosen, drawn])
    among_users = np.column_stack([users.searchsorted(pairs[:, 0]), pairs[:, 1]])
    rate = draws * _chances(known, among_users, listed, sizes)
    return pairs, np.arange(len(pairs)) < len(chosen), rate


def _chances(
    known: Histories, pairs: np.ndarray, listed: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """Each pair's chance in one of its user's draws."""
    key = [known.n_items, 1]
    return (
        SOURCES["shortlist"] * (find(pairs @ key, listed @ key) >= 0) / sizes[pairs[:, 0]]
        + SOURCES["popular"] * known.popularity[pairs[:, 1]] / len(known.items)
        + SOURCES["any"] / len(known.most_popular)
    )
