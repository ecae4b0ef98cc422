"""How like a user are the users of an item."""

import numpy as np

from pulink.graph.grouping import group
from pulink.graph.selection import first_of_each
from pulink.kernels import kernel
from pulink.predictor.features.block import Columns
from pulink.recommender.histories import Histories
from pulink.threads import Threads, in_parts

MOST_USERS = 300  # a random sample stands for an item's users, so that the cost is linear


class SimilarUsers:
    """Sums, over an item's users, of their similarity to the user. Rare shared items count most.

    `walk` is the linear graph filter of GF-CF (Shen et al., 2021). The higher powers of the cosine
    listen to fewer and closer users.
    """

    def __init__(self, known: Histories, rng: np.random.Generator) -> None:
        rows = first_of_each(known.items, MOST_USERS, rng.random(len(known.items)))
        sizes = known.popularity.clip(max=MOST_USERS)
        self._audiences = np.append(0, sizes.cumsum()), known.users[rows].astype(np.uint32)
        self._rarity = known.rarity
        self._boost = known.popularity / sizes.clip(min=1)
        self._scales = np.column_stack(
            [1 / known.lengths.clip(min=1), self._inverse_norms(known)]
        ).astype(np.float32)

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        users, items = pairs.T.copy()
        own = histories.starts, histories.items, self._rarity[histories.items].astype(np.float32)
        found, asked = (
            np.empty((5, len(pairs)), np.float32),
            (*group(users, histories.n_users), items),
        )
        threads.map(
            lambda part: _sum_similarities(
                part, *own, *asked, *self._audiences, self._scales, found
            ),
            in_parts(np.unique(users)),
            "Comparing",
        )
        scale, boost = self._inverse_norms(histories)[users], self._boost[items]
        walk, cosines, squares, fourths, nearest = found
        return {
            "walk": walk * boost * self._rarity[items] / histories.lengths.clip(min=1)[users],
            "cosines": cosines * boost * scale,
            "mean_cosine": cosines * boost * scale * self._rarity[items] ** 2,
            "squares": np.sqrt(squares * boost) * scale,
            "fourth_powers": (fourths * boost) ** 0.25 * scale,
            "nearest": nearest * scale,
        }

    def _inverse_norms(self, histories: Histories) -> np.ndarray:
        return (histories.sums(self._rarity[histories.items]) + 1e-9) ** -0.5


@kernel(fastmath={"reassoc", "contract"})
def _sum_similarities(
    users: np.ndarray,
    starts: np.ndarray,
    rated: np.ndarray,
    rarity: np.ndarray,
    firsts: np.ndarray,
    order: np.ndarray,
    items: np.ndarray,
    bounds: np.ndarray,
    audiences: np.ndarray,
    scales: np.ndarray,
    found: np.ndarray,
) -> None:
    """Fill the columns of `found` for the pairs of `users`. `firsts` and `order` group them."""
    shared = np.zeros(len(scales), np.float32)
    for user in users:
        for at in range(starts[user], starts[user + 1]):
            for other in audiences[bounds[rated[at]] : bounds[rated[at] + 1]]:
                shared[other] += rarity[at]
        for pair in order[firsts[user] : firsts[user + 1]]:
            walk = cosines = squares = fourths = nearest = np.float32(0)
            for other in audiences[bounds[items[pair]] : bounds[items[pair] + 1]]:
                cosine = shared[other] * scales[other, 1]
                walk += shared[other] * scales[other, 0]
                cosines += cosine
                squares += cosine**2
                fourths += cosine**4
                nearest = max(nearest, cosine)
            found[:, pair] = walk, cosines, squares, fourths, nearest
        for item in rated[starts[user] : starts[user + 1]]:
            for other in audiences[bounds[item] : bounds[item + 1]]:
                shared[other] = 0
