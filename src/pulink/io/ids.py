"""Ids are text: how other values become ids, how an id is found again, and its spellings."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.cells import has_text, is_missing, matches, to_numbers

_NUMERAL = r"^-?\d+((\.\d*|,0{1,2})?|([.,]\d*)?[eE][-+]?\d{1,2})$"
_ROUNDED = r"^\d([.,]\d{1,5})?E\+[1-9]\d$|^\d\.\d{4}[1-9]e\+(0[6-9]|[1-9]\d)$"
_MONTH = "(jan|feb|mar|mrz|mär|apr|may|mai|jun|jul|aug|sept?|o[ck]t|nov|de[cz])"
_CONVERTED = (
    rf"(?i)^(\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d\d?|\d\.\d+E\+\d\d"
    r"|(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})( 0?0:00(:00)?)?)$"
)


def as_ids(values: Iterable[object] = ()) -> pa.Array:
    """Each value as a file would give it: trimmed text, with 7 for the float 7.0."""
    return pa.array(map(_id, values), pa.large_string())


def lacks_id(cells: pa.Array, skip_missing: bool | None) -> np.ndarray:
    """Whether each cell is missing. With `skip_missing` false, a mark such as NA is an id."""
    return ~has_text(cells) if skip_missing is False else is_missing(cells)


def find_ids(asked: pa.Array, among: pa.Array) -> np.ndarray:
    """Each asked id's place in `among`, or -1. A number also finds its other spellings."""
    places = pc.index_in(asked, value_set=among)
    if places.null_count:
        loosely = pc.index_in(plain_numbers(asked), value_set=plain_numbers(among))
        places = places.fill_null(loosely)
    return np.array(places.fill_null(-1), np.int64)


def number_ids(*mentions: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The distinct ids, whole numbers first and by size, and each mention's place among them."""
    encoded = pa.concat_arrays(mentions).dictionary_encode()
    ids = encoded.dictionary
    digits = pc.if_else(pc.ascii_is_decimal(ids), pc.binary_length(ids), None)
    keys = [("digits", "ascending"), ("id", "ascending")]
    order = np.asarray(pc.sort_indices(pa.table({"digits": digits, "id": ids}), keys))
    return np.asarray(ids)[order], np.argsort(order)[np.asarray(encoded.indices)]


def plain_numbers(ids: pa.Array) -> pa.Array:
    """7 for 7.0, as a table with a gap is often saved; among whole numbers, 3000 for 3e3 too."""
    spelled = _respelled(ids)
    return pc.replace_substring_regex(ids, r"^(-?\d+)\.0$", r"\1") if spelled is None else spelled


def respell_numbers(ids: pa.Array, name: str) -> pa.Array:
    """A source's own ids. Where all are whole numbers, 3e3, 3.0E+03 and 3000.0 become 3000.

    Leading zeros stay, as 007 is a code. So does a .0 that all ids have.
    """
    if (spelled := _respelled(ids)) is None or not pc.ends_with(ids, ".0").false_count:
        return ids
    if spelled is not ids and len(rounded := ids.filter(matches(ids, _ROUNDED))):
        raise InputError(f"{name}: a spreadsheet has rounded the id {rounded[0]}. Save ids as text")
    return spelled


def _respelled(ids: pa.Array) -> pa.Array | None:
    """Each id in plain digits; or None, unless all are whole numbers."""
    if not (odd := ~np.asarray(pc.ascii_is_decimal(ids))).any():
        return ids
    texts = ids.filter(odd)
    if not (matches(texts[:1], _NUMERAL).all() and matches(texts, _NUMERAL).all()):
        return None
    values = to_numbers(texts)
    exact = (np.abs(values) <= 2**53) | matches(texts, _ROUNDED)
    whole = (values % 1 == 0).all() and exact.all()
    return pc.replace_with_mask(ids, odd, as_ids(values).cast(ids.type)) if whole else None


def id_notes(ids: np.ndarray) -> list[str]:
    """Notes on ids that may be one node typed in two ways, or that a spreadsheet has changed."""
    texts = pa.array(ids, pa.large_string())
    if not pc.ascii_is_decimal(texts).false_count:
        return []
    notes = []
    if 0 < 4 * len(changed := ids[matches(texts, _CONVERTED)]) < len(ids) + 4:
        notes.append(
            f"A spreadsheet seems to have turned these ids into dates or numbers, as it does with "
            f"genes such as MARCH1: {', '.join(changed[:10])}{', ...' * (len(changed) > 10)}. "
            "Several nodes may have become one. Import the original with its ids as text."
        )
    plain = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
    plain = pc.replace_substring_regex(plain, r"\.0?$", "")
    if (numerals := matches(texts, _NUMERAL) & ~matches(texts, r"^0\d|^\d{16}")).any():
        plain = pc.replace_with_mask(plain, numerals, as_ids(to_numbers(texts.filter(numerals))))
    if len(plain.unique()) < len(ids):
        first = np.asarray(pc.index_in(plain, value_set=plain))
        i = np.flatnonzero(first != np.arange(len(ids)))[0]
        notes.append(f"Kept ids apart that look alike, such as {ids[first[i]]!r} and {ids[i]!r}.")
    return notes


def _id(value: object) -> str:
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)
    elif isinstance(value, bytes):  # text without a declared encoding, or such as a UUID
        text = value.decode(errors="replace")
        value = text if text.isprintable() and "\ufffd" not in text else value.hex()
    return unicodedata.normalize("NFC", str(value)).strip()
