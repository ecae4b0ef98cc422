"""What the text of a cell means: a missing value, a number or a list."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# As programs write them. `Na` is sodium and `NAN` an airport, so other spellings are text.
_MISSING = r"""NA na N/A N/a n/a <NA> NaN nan NaT NULL Null null NONE None none \N - -- ? .
    #N/A #n/a #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL!"""
MISSING = frozenset({"", *_MISSING.split()})
SHEET_ERROR = r"^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)"  # a failed formula, not a comment
NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"

_NUMBER = re.compile(NUMBER, re.ASCII)
_UNIT = r"^[$€£¥]\s*|\s*[%$€£¥]$"
_GROUPED = {  # a mark between thousands, and the numbers in which it can be nothing else
    ",": r"\d{1,3},\d{3}((,\d{3})+|(,\d{3})*\.\d+)",
    r"\.": r"\d{1,3}\.\d{3}((\.\d{3})+|(\.\d{3})*,\d+)",
    "[ ']": r"\d{1,3}([ ']\d{3})+([.,]\d+)?",
}


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    """Whether a regular expression is found in each cell."""
    return np.asarray(pc.match_substring_regex(cells, pattern))


def has_text(cells: pa.Array) -> np.ndarray:
    return np.asarray(pc.binary_length(cells)) > 0


def is_missing(cells: pa.Array) -> np.ndarray:
    """Whether each cell is empty, or says that it has no value, as NA does."""
    return np.asarray(pc.is_in(cells, pa.array(MISSING, cells.type)))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether text is a number or starts as a date does."""
    return is_number(text) or re.match(r"\d{1,4}[-/.]\d\d?[-/.]\d", text) is not None


def to_numbers(cells: pa.Array) -> np.ndarray:
    """A column as finite floats, with NaN for the rest. True and false are 1 and 0.

    Currency and percent signs are dropped. A comma is a decimal point, unless some cell shows
    that it groups thousands.
    """
    try:
        cells[:: 1 + len(cells) // 200].cast(pa.float64())  # a sample fails quickly
        values = np.asarray(cells.cast(pa.float64()))
    except pa.ArrowInvalid:
        encoded = cells.dictionary_encode()
        texts = _plain_spelling(encoded.dictionary)
        numeric = pc.if_else(matches(texts, f"^{NUMBER}$"), texts, "nan")
        distinct = pc.replace_substring(numeric, ",", ".").cast(pa.float64())
        values = np.asarray(distinct)[np.asarray(encoded.indices)]
    return np.where(np.isfinite(values), values, np.nan)


def ambiguous_numbers(cells: pa.Array, values: np.ndarray) -> np.ndarray:
    """The cells like 1,234 in which the mark may group thousands, given their `to_numbers`.

    Any other fraction in the column shows that it is a decimal mark. So does a point, unless
    most of the whole numbers are larger, as 870 is beside 1.234.
    """
    fractions = values % 1 > 0
    first = cells[int(fractions.argmax())].as_py() if fractions.any() else ".000"
    if not re.search(r"[.,]\d{3}\b", first) or not pc.ascii_is_decimal(cells).false_count:
        return np.zeros(len(cells), bool)  # quickly, for most columns
    bare = pc.replace_substring_regex(cells, _UNIT, "")
    grouped = matches(bare, r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$") & (np.abs(values) < 1000)
    if not grouped.any() or not grouped[fractions].all():
        return np.zeros_like(grouped)
    whole = values[matches(bare, r"^[-+]?[1-9]\d{0,2}$")]
    outgrown = fractions.any() and len(whole) > 0 and np.median(whole) > values[grouped].max()
    return grouped & (outgrown | matches(bare, ","))


def split_lists(cells: pa.Array, marks: str) -> pa.Array:
    """Each cell's items, between matches of `marks`. It may be written as in Python: ['a', 'b']."""
    bracketed = matches(cells, r"^(\[.*\]|\{.*\})$")
    cells = pc.if_else(bracketed, pc.utf8_slice_codeunits(cells, 1, -1), cells)
    lists = pc.split_pattern_regex(cells, marks)
    items = pc.utf8_trim_whitespace(lists.flatten())
    quoted = bracketed[np.asarray(pc.list_parent_indices(lists))]
    items = pc.if_else(quoted, pc.utf8_trim(items, "'\""), items)
    return pa.ListArray.from_arrays(lists.offsets, items)


def _plain_spelling(texts: pa.Array) -> pa.Array:
    if pc.string_is_ascii(texts).false_count:
        texts = pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "\N{MINUS SIGN}", "-")
    for pattern, plain in (("(?i)^true$", "1"), ("(?i)^false$", "0"), (_UNIT, "")):
        texts = pc.replace_substring_regex(texts, pattern, plain)
    for mark, number in _GROUPED.items():
        if matches(texts, f"^[-+]?{number}$").any():
            return pc.replace_substring_regex(texts, rf"{mark}(\d{{3}})", r"\1")
    return texts
