"""The blocks of features by which the link predictor judges a user and an item."""

import numpy as np
from scipy import sparse
from scipy.stats import rankdata

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features.block import Block, Columns
from pulink.recommender import ridge
from pulink.recommender.histories import Histories, shrunk_means
from pulink.recommender.lists import dense_rows
from pulink.recommender.neighbours import FAR, NEAR, similar_items, transitions
from pulink.threads import Threads

HALF_LIVES = (2, 8, 24)  # in items
PENALTY = 500
HEAD_FACTOR = 40  # items regressed, per cube root of the ratings: the cost then grows linearly


class ItemWeights(Block):
    """For each matrix W and each weighting x of a history, the sum over j of W[item, j] x[user, j].

    The matrices are those of `ridge` and `neighbours`. A history is weighted evenly, by recency,
    and by how far each rating lies from the user's mean.
    """

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._histories = histories = Histories(graph, int(rng.integers(2**32)))
        head = ridge.head(histories, int(HEAD_FACTOR * len(graph.edges) ** (1 / 3)))

        def widened(weights: np.ndarray) -> sparse.csr_array:
            return _over_all_items(weights, head, histories.n_items)

        self._weightings = {"all": histories.recency(None)}
        self._matrices = {
            "ease": widened(ridge.ease(ridge.gram(histories, head), PENALTY)),
            "cosine": similar_items(histories, FAR),
        }
        if graph.events is not None:
            self._weightings |= {f"last_{life}": histories.recency(life) for life in HALF_LIVES}
            self._matrices |= {
                "next": widened(ridge.next_items(histories, head, PENALTY)),
                "near": similar_items(histories, NEAR),
                "transitions": transitions(histories),
            }
        for values in self._weightings.values():
            values /= np.bincount(histories.users, values)[histories.users]
        if graph.weights is not None:
            levels = _levels(histories)
            centred = (
                levels - shrunk_means(histories.users, levels, histories.n_users)[histories.users]
            )
            self._weightings["liked"] = centred * self._weightings["all"]
        self._values = np.array(list(self._weightings.values()), np.float32)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        histories = self._histories
        users, items = histories.numbered(pairs).T.copy()
        asked = *group(items, histories.n_items), users
        rated = histories.starts, histories.items, self._values

        def sums(matrix: sparse.csr_array) -> np.ndarray:
            return _weighted_sums(matrix.indptr, matrix.indices, matrix.data, *rated, *asked)

        found = threads.map(sums, list(self._matrices.values()), "Comparing")
        return {
            f"{matrix}_{weighting}": column
            for matrix, columns in zip(self._matrices, found, strict=True)
            for weighting, column in zip(self._weightings, columns, strict=True)
        }


class Profiles(Block):
    """How many ratings an item has, how high they are and how late in its users' histories.

    A user is described by the means of those over their items, and the pair by the differences.
    """

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._histories = histories = Histories(graph, int(rng.integers(2**32)))
        users, items, n_items = histories.users, histories.items, histories.n_items
        self._of_items = {
            "log_ratings": np.log1p(histories.popularity),
            "users_activity": shrunk_means(items, np.log(histories.lengths[users]), n_items),
        }
        self._of_users = {"user_log_ratings": np.log1p(histories.lengths)}
        if graph.weights is not None:
            self._of_items["level"] = shrunk_means(items, _levels(histories), n_items)
        if graph.events is not None:
            places = histories.shared_by_ties(histories.places + 0.5)
            self._of_items["lateness"] = shrunk_means(
                items, places / histories.lengths[users], n_items
            )
            self._of_items["log_place"] = shrunk_means(items, np.log(places), n_items)
        weights = histories.recency(HALF_LIVES[1])
        totals = np.bincount(users, weights, histories.n_users).clip(min=1e-9)
        self._usual = {
            name: np.bincount(users, weights * values[items], histories.n_users) / totals
            for name, values in self._of_items.items()
        }

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        users, items = self._histories.numbered(pairs).T
        columns = {name: values[users] for name, values in self._of_users.items()}
        for name, values in self._of_items.items():
            columns[name] = values[items]
            columns[f"{name}_above_usual"] = values[items] - self._usual[name][users]
        return {name: values.astype(np.float32) for name, values in columns.items()}


def _over_all_items(weights: np.ndarray, items: np.ndarray, n_items: int) -> sparse.csr_array:
    """The `weights` among `items`, with a row and a column for every item."""
    order = items.argsort()
    rows = dense_rows(weights[order], items, n_items)
    bounds = rows.indptr[items[order].searchsorted(np.arange(n_items + 1))]
    return sparse.csr_array((rows.data, rows.indices, bounds), (n_items, n_items))


def _levels(histories: Histories) -> np.ndarray:
    """Each entry's rating as a quantile of all ratings, which suits stars and play counts alike."""
    assert histories.graph.weights is not None
    return rankdata(histories.graph.weights[histories.edges]) / len(histories.edges)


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
