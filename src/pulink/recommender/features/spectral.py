"""A user's items after a low-pass graph filter, at several ranks."""

import numpy as np

from pulink.predictor.features.block import Columns
from pulink.predictor.features.products import inverse, row_products, scaled
from pulink.predictor.features.spectral import eigenpairs
from pulink.recommender.histories import Histories
from pulink.threads import Threads

LEAST_RANK, MOST_RANK = 16, 384
MOST_VALUES = 50_000_000  # in all items' vectors
BANDS = (1 / 16, 1 / 4, 1)  # of the rank


class LowPass:
    """With V the leading right singular vectors of the ratings, scaled by both degrees' roots.

    A history r becomes r D^-1/2 V V' D^1/2, the ideal filter of GF-CF (Shen et al., 2021).
    """

    def __init__(self, known: Histories, rng: np.random.Generator) -> None:
        self._scale = known.rarity
        rated = known.matrix(np.ones(len(known.items)))
        rated = scaled(rated, inverse(np.sqrt(known.lengths)), self._scale)
        turned, most = rated.T.tocsr(), MOST_VALUES // max(rated.shape)
        rank = max(min(int(np.sqrt(rated.nnz) / 3), MOST_RANK, most), LEAST_RANK)
        _, self._vectors = eigenpairs(
            lambda basis: turned @ (rated @ basis), known.n_items, rank, rng
        )
        self._ranks = np.ceil(np.multiply(BANDS, self._vectors.shape[1])).astype(int)
        self._lengths = self._norms(self._vectors)

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        weights = histories.shares(None) * self._scale[histories.items]
        own, (users, items) = histories.matrix(weights) @ self._vectors, pairs.T
        products = row_products(own, self._vectors, pairs, threads, self._ranks).cumsum(axis=0)
        lengths = self._norms(own)[:, users] * self._lengths[:, items]
        columns = {
            "item_length": self._lengths[-1, items],
            "user_length": self._norms(own)[-1, users],
        }
        for band, (product, length) in enumerate(zip(products, lengths, strict=True)):
            columns[f"low_pass_{band}"] = product / self._scale[items]
            columns[f"low_pass_cosine_{band}"] = product / (length + 1e-12)
        return columns

    def _norms(self, vectors: np.ndarray) -> np.ndarray:
        return np.sqrt([np.square(vectors[:, :rank]).sum(axis=1) for rank in self._ranks])
