"""The `implicit` library's matrix factorisation, as a baseline. It needs `pulink[peers]`."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from pulink.recommender.baselines import Baseline, Variants
from pulink.recommender.histories import Histories
from pulink.recommender.lists import Rows, dense_rows


class ALS(Baseline):
    """Alternating least squares on who rated what (Hu, Koren and Volinsky, 2008)."""

    def _variants(
        self,
        histories: Histories,
        factors: Sequence[int] = (16, 64),
        regularization: Sequence[float] = (3, 10, 30, 100),
        alpha: Sequence[float] = (1, 3, 10),
    ) -> Variants:
        for values in product(factors, regularization, alpha):
            settings = dict(zip(("factors", "regularization", "alpha"), values, strict=True))
            yield settings, self._factorise(histories, settings)

    def _factorise(self, histories: Histories, settings: dict[str, float]) -> Rows:
        rated = sparse.csr_matrix(histories.matrix(histories.recency(None)))
        with threadpool_limits(1):
            model = AlternatingLeastSquares(
                **settings, num_threads=1, random_state=self.random_state
            )
            model.fit(rated, show_progress=False)
        items = np.arange(histories.n_items)
        return lambda users: dense_rows(
            model.user_factors[users] @ model.item_factors.T, items, len(items)
        )
