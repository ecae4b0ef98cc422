"""The `implicit` library's matrix factorisation, as a baseline. It needs `pulink[peers]`."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from pulink.recommender.baselines import Baseline, Variants
from pulink.recommender.histories import Histories
from pulink.recommender.lists import PersonalScore, dense_rows

PENALTY_RATIOS = (0.3, 3, 10)  # to the chosen items' weight, with which the best penalty rises


class ALS(Baseline):
    """Alternating least squares on who rated what (Hu, Koren and Volinsky, 2008)."""

    def _variants(
        self,
        known: Histories,
        factors: Sequence[int] = (16, 64, 256),
        alpha: Sequence[float] = (1, 10, 30),
        regularization: Sequence[float] = (),
    ) -> Variants:
        for size, weight in product(factors, alpha):
            for penalty in regularization or [weight * ratio for ratio in PENALTY_RATIOS]:
                settings = {"factors": size, "regularization": penalty, "alpha": weight}
                yield settings, _Factors(known, settings, self.random_state)


class _Factors(PersonalScore):
    """Scores the known users only."""

    def __init__(self, known: Histories, settings: dict[str, float], seed: int) -> None:
        super().__init__(known.popularity)
        with threadpool_limits(1):
            model = AlternatingLeastSquares(**settings, num_threads=1, random_state=seed)
            model.fit(sparse.csr_matrix(known.matrix(known.recency(None))), show_progress=False)
        self._users, self._items = model.user_factors, model.item_factors

    def rows(self, histories: Histories) -> sparse.csr_array:
        scores = self._users[histories.nodes] @ self._items.T
        return dense_rows(scores, np.arange(histories.n_items), histories.n_items)
