"""How much a user's items speak for another, under several item-to-item matrices."""

import numpy as np
from scipy import sparse

from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features.block import Columns
from pulink.recommender import ridge
from pulink.recommender.histories import SHRINKAGE, Histories, Levels
from pulink.recommender.lists import dense_rows
from pulink.recommender.neighbours import FAR, NEAR, similar_items, transitions
from pulink.threads import Threads

HALF_LIVES = (2, 8, 24)  # in items
PENALTY = 500
HEAD_FACTOR = 30  # items regressed, per cube root of the ratings: the cost then grows linearly


class ItemWeights:
    """For each matrix W and each weighting x of a history, the sum over j of W[item, j] x[user, j].

    The matrices are those of `ridge` and `neighbours`. A history is weighted evenly, by how far
    each rating lies from the user's mean, and by recency or, without times, by the items' rarity.
    """

    def __init__(self, known: Histories, timed: bool, levels: Levels | None) -> None:
        head = ridge.head(known, int(HEAD_FACTOR * len(known.items) ** (1 / 3)))
        self._timed, self._levels, self._rarity = timed, levels, known.rarity

        def widened(weights: np.ndarray) -> sparse.csr_array:
            return _over_all_items(weights, head, known.n_items)

        cosine = similar_items(known, FAR)
        self.matrices = {
            "ease": widened(ridge.ease(ridge.gram(known, head), PENALTY)),
            "cosine": cosine,
        }
        if timed:
            self.matrices |= {
                "next": widened(ridge.next_items(known, head, PENALTY)),
                "near": similar_items(known, NEAR),
                "transitions": transitions(known),
            }
        else:
            self.matrices["cubed_cosine"] = cosine.power(3)  # which listens to the nearest items

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        weightings = self._weightings(histories)
        users, items = pairs.T.copy()
        asked = *group(items, histories.n_items), users
        rated = histories.starts, histories.items, np.array([*weightings.values()], np.float32)

        def sums(matrix: sparse.csr_array) -> np.ndarray:
            return _weighted_sums(matrix.indptr, matrix.indices, matrix.data, *rated, *asked)

        found = threads.map(sums, list(self.matrices.values()), "Comparing")
        return {
            f"{matrix}_{weighting}": column
            for matrix, columns in zip(self.matrices, found, strict=True)
            for weighting, column in zip(weightings, columns, strict=True)
        }

    def _weightings(self, histories: Histories) -> dict[str, np.ndarray]:
        weightings = {"all": histories.shares(None)}
        if self._timed:
            weightings |= {f"last_{life}": histories.shares(life) for life in HALF_LIVES}
        else:
            weightings |= {"sum": histories.recency(None), "rare": self._rarity[histories.items]}
        if self._levels:
            above = self._levels.of(histories.ratings) - 0.5
            usual = histories.sums(above) / (histories.lengths + SHRINKAGE)
            weightings["liked"] = (above - usual[histories.users]) * weightings["all"]
        return weightings


def _over_all_items(weights: np.ndarray, items: np.ndarray, n_items: int) -> sparse.csr_array:
    """The `weights` among `items`, with a row and a column for every item."""
    order = items.argsort()
    rows = dense_rows(weights[order], items, n_items)
    bounds = rows.indptr[items[order].searchsorted(np.arange(n_items + 1))]
    return sparse.csr_array((rows.data, rows.indices, bounds), (n_items, n_items))


@kernel(fastmath={"reassoc", "contract"})
def _weighted_sums(
    bounds: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    starts: np.ndarray,
    rated: np.ndarray,
    values: np.ndarray,
    firsts: np.ndarray,
    order: np.ndarray,
    users: np.ndarray,
) -> np.ndarray:
    """A row of sums for each row of `values`. `firsts` and `order` group the pairs by item."""
    sums = np.empty((len(values), len(users)), np.float32)
    row, gathered = np.zeros(len(firsts), np.float32), np.empty(len(firsts), np.float32)
    for item in range(len(firsts) - 1):
        if firsts[item] == firsts[item + 1]:
            continue
        for at in range(bounds[item], bounds[item + 1]):
            row[columns[at]] = weights[at]
        for pair in order[firsts[item] : firsts[item + 1]]:
            low, high = starts[users[pair]], starts[users[pair] + 1]
            for at, other in enumerate(rated[low:high]):
                gathered[at] = row[np.uint32(other)]
            for kind in range(len(values)):
                own, total = values[kind, low:high], np.float32(0)
                for at in range(len(own)):
                    total += gathered[at] * own[at]
                sums[kind, pair] = total
        for at in range(bounds[item], bounds[item + 1]):
            row[columns[at]] = 0
    return sums
