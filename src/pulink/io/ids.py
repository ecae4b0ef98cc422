"""Ids are text. This is how other values become ids, and how an id is found again."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def as_ids(values: Iterable[object] = ()) -> pa.Array:
    """Each value as a file would give it: trimmed text, with 7 for the float 7.0."""
    return pa.array(map(_id, values), pa.large_string())


def find_ids(asked: pa.Array, among: pa.Array) -> np.ndarray:
    """Each asked id's place in `among`, or -1. If 7 is not there it finds 7.0, and 7.0 finds 7."""
    places = pc.index_in(asked, value_set=among)
    if places.null_count:
        loosely = pc.index_in(without_point(asked), value_set=without_point(among))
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


def without_point(ids: pa.Array) -> pa.Array:
    """7 for 7.0, which is how a table with a gap anywhere is often saved."""
    return pc.replace_substring_regex(ids, r"^(-?\d+)\.0$", r"\1")


def _id(value: object) -> str:
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)
    elif isinstance(value, bytes):  # text without a declared encoding, or such as a UUID
        text = value.decode(errors="replace")
        value = text if text.isprintable() and "\ufffd" not in text else value.hex()
    return unicodedata.normalize("NFC", str(value)).strip()
