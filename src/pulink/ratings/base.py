"""What the rating models share: ids of any value, the scale, and one table of factors."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from pulink.checks import Checked
from pulink.errors import InputError
from pulink.kernels import kernel

Pairs: TypeAlias = ArrayLike | pd.DataFrame


class RatingModel(Checked, RegressorMixin, BaseEstimator):
    """A model of (user, item) pairs.

    Its table of factors has a row for each of `users_`, one for the unknown user, a row for each
    of `items_`, and one for the unknown item. A *cell* is a pair written as two of those rows.
    """

    def _learn_ids_and_scale(
        self, pairs: Pairs, ratings: ArrayLike
    ) -> tuple[np.ndarray, np.ndarray]:
        """Check the training data, and return its cells and its ratings as floats."""
        table = as_pairs(pairs)
        values = as_ratings(ratings, len(table))
        self.users_, self.items_ = (
            pd.Index(ids.unique(), name=name) for name, ids in table.items()
        )
        self.mean_ = float(values.mean())
        self.scale_ = float(values.min()), float(values.max())
        return self._locate(table), values

    def _cells(self, pairs: Pairs) -> np.ndarray:
        check_is_fitted(self, "unit_")
        table, fitted = as_pairs(pairs), [self.users_.name, self.items_.name]
        if fitted != list(table.columns) == fitted[::-1]:
            raise InputError(f"give the columns in the same order as in fit: {fitted}")
        return self._locate(table)

    @property
    def _sides(self) -> tuple[slice, slice]:
        """The users' rows and the items' rows; the last of each stands for unknown ids."""
        first_item = len(self.users_) + 1
        return slice(0, first_item), slice(first_item, first_item + len(self.items_) + 1)

    def _locate(self, table: pd.DataFrame) -> np.ndarray:
        cells = np.empty(table.shape, np.uint32)
        for column, (_, ids), known, side in zip(
            cells.T, table.items(), (self.users_, self.items_), self._sides, strict=True
        ):
            if {_kind(known), _kind(ids)} == {"number", "string"}:
                raise InputError(
                    f"the model was fitted on ids like {known[:1].tolist()[0]!r}, so ids like "
                    f"{ids.iloc[:1].tolist()[0]!r} would all be unknown; convert them"
                )
            column[:] = side.start + known.get_indexer(ids) % (len(known) + 1)
        return cells

    def _on_scale(self, centred: np.ndarray, unit: float) -> np.ndarray:
        return np.clip(self.mean_ + unit * centred.astype(float), *self.scale_)


def _kind(ids: pd.Index | pd.Series) -> str:
    values = ids.dtype.categories if isinstance(ids.dtype, pd.CategoricalDtype) else ids
    kind = pd.api.types.infer_dtype(values)
    return "number" if kind in ("integer", "floating") else kind


def as_pairs(pairs: Pairs) -> pd.DataFrame:
    """`pairs` as two columns without gaps, each keeping the type of its ids."""
    try:
        table = pd.DataFrame(pairs, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"pairs must be rows of (user, item): {error}") from None
    if table.shape[1] != 2:
        raise InputError(f"pairs must be rows of (user, item), not of the shape {table.shape}")
    if (gaps := table.isna().to_numpy().any(axis=1)).any():
        raise InputError(f"pair {gaps.argmax()} lacks its user or its item")
    return table


def as_ratings(ratings: Any, count: int) -> np.ndarray:
    """`ratings` as `count` finite floats."""
    try:
        values = np.asarray(ratings, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"ratings must be numbers: {error}") from None
    if values.shape != (count,):
        raise InputError(f"{count} pairs need {count} ratings, not the shape {values.shape}")
    if not count:
        raise InputError("there are no ratings to learn from")
    if not (finite := np.isfinite(values)).all():
        raise InputError(f"rating {finite.argmin()} is {values[finite.argmin()]}; drop its row")
    return values


@kernel(fastmath={"reassoc", "contract"})
def products(factors: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """The dot product of each cell's two rows."""
    result = np.empty(len(cells), np.float32)
    for at in range(len(cells)):
        user, item = cells[at, 0], cells[at, 1]
        total = np.float32(0)
        for k in range(factors.shape[1]):
            total += factors[user, k] * factors[item, k]
        result[at] = total
    return result
