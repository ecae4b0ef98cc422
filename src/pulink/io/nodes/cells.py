"""A column of text as numbers, vectors, categories or word counts."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.io.tables.cells import ambiguous_numbers, has_text, is_missing, to_numbers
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
    table.refuse(
        cells,
        ambiguous_numbers(cells, values),
        f"{{}} in {table.label(index)} may be thousands or a decimal. Write thousands without a "
        "mark, and decimals with a point",
    )
    return values


def read_vectors(cells: pa.Array) -> np.ndarray | None:
    """Cells such as `[0.1, -2.5, 0]` as rows, if all have as many numbers and some a fraction."""
    known = ~is_missing(cells)
    texts = pc.utf8_trim(cells.filter(known), "[]() ")
    if not pc.all(pc.match_substring_regex(texts[:20], r"^[-+\d.eE\s|;,]+$")).as_py():
        return None
    lists = pc.split_pattern_regex(texts, r"[\s|;,]+")
    widths, values = np.asarray(pc.list_value_length(lists)), to_numbers(lists.flatten())
    if np.ptp(widths) or widths[0] < 2 or not np.isfinite(values).all() or not (values % 1).any():
        return None
    vectors = np.full((len(cells), widths[0]), np.nan, np.float32)
    vectors[known] = values.reshape(-1, widths[0])
    return vectors


def count_items(cells: pa.Array, separator: str | None = None) -> sparse.csr_array:
    """A 0/1 column for each distinct cell or, given a separator's pattern, for each item."""
    # Case matters in a short code, such as the genotype Aa.
    plain = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(cells, "NFKC")), ".")
    cells = pc.if_else(pc.greater(pc.utf8_length(plain), 2), plain, cells)
    if separator is None:
        return _count(cells, np.arange(len(cells)), len(cells))
    lists = pc.split_pattern_regex(cells, separator)
    items = pc.utf8_trim(lists.flatten(), "[]{}'\" ")
    return _count(items, np.asarray(pc.list_parent_indices(lists)), len(cells)).sign()


def count_words(cells: pa.Array) -> sparse.csr_array:
    """A column for each word that two or more cells have, but not all."""
    spaced = pc.replace_substring_regex(pc.utf8_lower(cells), _UNSPACED, r" \1 ")
    lists = pc.utf8_split_whitespace(pc.replace_substring_regex(spaced, r"[^\pL\pN\pM ]+", " "))
    counts = _count(lists.flatten(), np.asarray(pc.list_parent_indices(lists)), len(cells))
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return counts[:, (holders > 1) & (holders < len(cells))]


def _count(items: pa.Array, rows: np.ndarray, height: int) -> sparse.csr_array:
    """The columns are in alphabetical order, so that the order of the rows does not matter."""
    real = has_text(items)
    items = items.filter(real)
    vocabulary = items.unique().sort()
    places = (rows[real].astype(np.int32), np.asarray(pc.index_in(items, value_set=vocabulary)))
    return sparse.csr_array((np.ones(len(items), np.float32), places), (height, len(vocabulary)))
