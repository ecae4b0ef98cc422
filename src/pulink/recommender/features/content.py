"""What tables about the items or the users say."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Columns
from pulink.predictor.features.products import inverse, row_products, scaled
from pulink.predictor.features.similarity import node_similarities
from pulink.recommender.histories import Histories
from pulink.threads import Threads

HALF_LIFE = 8  # in items


class Content:
    """How like an item is to the user's own, and how like the user is to the item's users."""

    def __init__(self, graph: Graph, known: Histories) -> None:
        rated = known.matrix(np.ones(len(known.items)))
        audience = scaled(rated.T.tocsr(), inverse(known.popularity))
        self._of_items, self._of_users = {}, {}
        for similarity in node_similarities(graph):
            users, items = np.split(similarity.vectors, [known.n_users])
            if items.any():
                self._of_items[similarity.name] = items
            if users.any():  # with a last row of zeros, for the unknown user
                self._of_users[similarity.name] = np.pad(users, [(0, 1), (0, 0)]), audience @ users

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        sides = {}
        for name, items in self._of_items.items():
            for span, life in ("all", None), ("last", HALF_LIFE):
                sides[f"{name}_{span}"] = histories.matrix(histories.shares(life)) @ items, items
        for name, (users, audiences) in self._of_users.items():
            sides[f"{name}_audience"] = users[histories.nodes], audiences
        return {name: row_products(*both, pairs, threads)[0] for name, both in sides.items()}
