"""A column of text as numbers, vectors, categories or word counts."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.io.tables.table import MISSING, Table, has_text, matches, to_numbers

_GAPS = pa.array(sorted(MISSING | {"#n/a"}))
_NUMERIC = 0.9  # the share of numbers from which other cells, such as "unknown", count as empty
_UNITS = r"^[$€£¥]\s*|\s*[%$€£¥]$"
_GROUPED = r"-?[1-9]\d{0,2}[.,]\d{3}"
_UNSPACED = r"([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])"  # scripts without spaces between words


def filled(cells: pa.Array) -> np.ndarray:
    return ~np.asarray(pc.is_in(pc.ascii_lower(cells), value_set=_GAPS))


def read_numbers(cells: pa.Array, table: Table, index: int) -> np.ndarray | None:
    """Column `index` of `table` as floats, with NaN in its gaps; or None if it holds text."""
    try:
        values = np.asarray(cells.cast(pa.float64()))
    except pa.ArrowInvalid:
        cells = _plain_numbers(cells)
        values = to_numbers(cells)
        numeric = np.isfinite(values).sum()
        if not numeric or numeric < _NUMERIC * filled(cells).sum():
            return None
    values = np.where(np.isfinite(values), values, np.nan)
    if len(rows := _doubtful_rows(cells, values)):
        raise table.fault(
            rows[0],
            f"{cells[rows[0]].as_py()} in {table.label(index)} may be thousands or a decimal. "
            "Write thousands without a mark, and decimals with a point",
        )
    return None if np.isnan(values).all() else values


def read_vectors(cells: pa.Array) -> np.ndarray | None:
    """Cells such as `[0.1, -2.5, 0]` as rows, if all have as many numbers and some a fraction."""
    known = filled(cells)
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


def _plain_numbers(cells: pa.Array) -> pa.Array:
    """With 1 and 0 for true and false, and without units or marks that clearly group thousands."""
    truths = pc.index_in(pc.ascii_lower(cells), value_set=pa.array(["false", "true"]))
    cells = truths.cast(cells.type).fill_null(pc.utf8_normalize(cells, "NFKC"))
    cells = pc.replace_substring(
        pc.replace_substring_regex(cells, _UNITS, ""), "\N{MINUS SIGN}", "-"
    )
    for mark, point in ((",", r"\."), (r"\.", ","), ("[ ']", "")):
        after = rf"{mark}\d{{3}}|{point}\d" if point else ""
        if matches(cells, rf"^-?\d{{1,3}}{mark}\d{{3}}({after})").any():
            return pc.replace_substring_regex(cells, rf"{mark}(\d{{3}})", r"\1")
    return cells


def _doubtful_rows(cells: pa.Array, values: np.ndarray) -> np.ndarray:
    """Those like 1,234 among whole numbers: how they compare with 999 depends on the mark."""
    fractions = np.flatnonzero(values % 1 > 0)
    if len(fractions) and re.fullmatch(_GROUPED, cells[fractions[0]].as_py()):
        grouped, whole = matches(cells, f"^{_GROUPED}$"), matches(cells, r"^-?[1-9]\d{0,2}$")
        if whole.any() and grouped[fractions].all():
            outgrown = np.median(values[whole]) > values[grouped].max()
            return fractions if outgrown or matches(cells, ",").any() else fractions[:0]
    return fractions[:0]
