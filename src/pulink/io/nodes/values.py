"""A column's cells as numbers, vectors, categories or word counts."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.io.cells import has_text, is_missing, matches, to_numbers
from pulink.io.ids import as_ids
from pulink.io.tables.table import Table

_NUMERIC = 0.9  # the share of numbers from which other cells, such as "unknown", count as empty
_UNSPACED = r"([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])"  # scripts without spaces between words


def read_numbers(table: Table, index: int) -> np.ndarray | None:
    """A column as floats, with NaN in its gaps; or None if it holds text."""
    cells = table.column(index)
    values = to_numbers(cells)
    numeric = np.isfinite(values).sum()
    if not numeric or (numeric < len(cells) and numeric < _NUMERIC * (~is_missing(cells)).sum()):
        return None
    table.refuse_ambiguous(index, values)
    return values


def split_numbers(cells: pa.Array) -> pa.Array | None:
    """Cells such as `[0.1, -2.5, 0]` as lists of numbers, or None if some cell is no such list."""
    texts = pc.utf8_trim(cells, "[]() \n")
    texts = pc.if_else(has_text(texts), texts, None)
    if not matches(texts.drop_null()[:20], r"^[-+\d.eE\s|;,]+$").all():
        return None
    lists = pc.split_pattern_regex(texts, r"[\s|;,]+")
    if np.isnan(values := to_numbers(lists.values)).any():
        return None
    return pa.ListArray.from_arrays(lists.offsets, values, mask=lists.is_null())


def stack_vectors(lists: pa.Array) -> np.ndarray | None:
    """Lists of numbers as rows, unless they differ in length or may be sets of ids."""
    items = lists.flatten()
    widths = np.asarray(pc.list_value_length(lists).fill_null(0))
    width = int(widths.max())
    kinds = (pa.types.is_floating, pa.types.is_integer, pa.types.is_boolean, pa.types.is_decimal)
    numeric = any(is_kind(items.type) for is_kind in kinds)
    if not numeric or width < 2 or not np.isin(widths, (0, width)).all():
        return None
    rows = np.asarray(items.cast(pa.float64(), safe=False)).reshape(-1, width)
    whole = not (rows % 1).any() and (rows >= 0).all()
    if whole and np.diff(np.sort(rows, axis=1), axis=1).all():  # no row has a number twice
        return None
    vectors = np.full((len(lists), width), np.nan, np.float32)
    vectors[widths > 0] = np.where(np.abs(rows) <= np.finfo(np.float32).max, rows, np.nan)
    return vectors


def count_categories(cells: pa.Array) -> sparse.csr_array:
    """A 0/1 column for each distinct cell."""
    return _count(_fold_case(cells), np.arange(len(cells)), len(cells))


def count_items(lists: pa.Array) -> sparse.csr_array:
    """A 0/1 column for each distinct item of the lists."""
    encoded = lists.flatten().dictionary_encode()
    items = _fold_case(as_ids(encoded.dictionary.to_pylist())).take(encoded.indices).fill_null("")
    widths = np.asarray(pc.list_value_length(lists).fill_null(0))
    return _count(items, np.repeat(np.arange(len(lists)), widths), len(lists)).sign()


def count_words(cells: pa.Array) -> sparse.csr_array:
    """A column for each word that two or more cells have, but not all."""
    spaced = pc.replace_substring_regex(pc.utf8_lower(cells), _UNSPACED, r" \1 ")
    lists = pc.utf8_split_whitespace(pc.replace_substring_regex(spaced, r"[^\pL\pN\pM ]+", " "))
    counts = _count(lists.flatten(), np.asarray(pc.list_parent_indices(lists)), len(cells))
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return counts[:, (holders > 1) & (holders < len(cells))]


def _fold_case(cells: pa.Array) -> pa.Array:
    """Case matters only in a short code, such as the genotype Aa."""
    plain = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(cells, "NFKC")), ".")
    return pc.if_else(pc.greater(pc.utf8_length(plain), 2), plain, cells)


def _count(items: pa.Array, rows: np.ndarray, height: int) -> sparse.csr_array:
    """The columns are in alphabetical order, so that the order of the rows does not matter."""
    real = has_text(items)
    items = items.filter(real)
    vocabulary = items.unique().sort()
    places = (rows[real].astype(np.int32), np.asarray(pc.index_in(items, value_set=vocabulary)))
    return sparse.csr_array((np.ones(len(items), np.float32), places), (height, len(vocabulary)))
