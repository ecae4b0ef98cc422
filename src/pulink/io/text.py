"""From a file to its text."""

import bz2
import gzip
import lzma
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bs4.dammit import UnicodeDammit

from pulink.errors import InputError
from pulink.files import StrPath

MAX_BYTES = 2_000_000_000
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def format_suffix(path: StrPath) -> str:
    """The lower-case suffix under any compression: `.csv` for `EDGES.CSV.GZ`."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSED else name).suffix


def read_bytes(path: StrPath) -> bytes:
    """The file's content, decompressed."""
    try:
        with _COMPRESSED.get(Path(path).suffix.lower(), open)(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"cannot read {path}: {cause}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} holds more than the limit of {MAX_BYTES:,} bytes")
    return data


def read_text(path: StrPath) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252, with LF and composed accents."""
    data = read_bytes(path)
    if not data.strip():
        raise InputError(f"{path} is empty")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = unicodedata.normalize("NFC", decoded.unicode_markup or "")
    text = text.replace("\ufeff", "").replace("\u200b", "")  # invisible, and pasted in with ids
    if "\0" in text:
        raise InputError(
            f"{path} is not plain text. Unpack it if it is an archive; save it as CSV if it is a "
            "spreadsheet"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
