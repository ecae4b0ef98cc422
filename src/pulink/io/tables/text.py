"""From a file, packed or not, to its text."""

import bz2
import gzip
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from pulink.errors import InputError
from pulink.files import StrPath

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
MAX_BYTES = 2_000_000_000
_CHUNK = 1 << 24
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class File(NamedTuple):
    """A file's content, unpacked."""

    name: str
    suffix: str  # in lower case and under any packing: `.csv` for `EDGES.CSV.GZ`
    data: bytes

    @property
    def is_text(self) -> bool:
        return self.suffix not in (*WORKBOOKS, *PARQUET)

    def text(self) -> str:
        """Decoded from UTF-8, UTF-16 or Windows-1252, with LF and composed accents."""
        text = unicodedata.normalize("NFC", _decode(self.data))
        text = text.replace("\ufeff", "").replace("\u200b", "")  # invisible, and pasted in with ids
        if "\0" in text:
            raise InputError(
                f"{self.name} is not plain text. If it is a workbook or an archive, give it its "
                "usual suffix, such as .xlsx or .zip. Otherwise save it as CSV"
            )
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_file(path: StrPath) -> File:
    """Read a file, which may be compressed or be the only one in a zip archive."""
    chunks: list[bytes] = []
    try:
        inner, stream = _open(Path(path))
        with stream:
            while chunk := stream.read(_CHUNK):
                chunks.append(chunk)
                if sum(map(len, chunks)) > MAX_BYTES:
                    raise InputError(f"{path} holds more than the limit of {MAX_BYTES:,} bytes")
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"cannot read {path}: {cause}") from None
    data = b"".join(chunks)
    if not data or data.isspace():
        raise InputError(f"{path} is empty")
    return File(str(path), Path(inner).suffix.lower(), data)


def _decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

    return UnicodeDammit(data, user_encodings=["windows-1252", "latin-1"]).unicode_markup or ""


def _open(path: Path) -> tuple[str, IO[bytes]]:
    """The name and the stream of what `path` holds."""
    suffix = path.suffix.lower()
    if suffix in _COMPRESSED:
        return path.stem, _COMPRESSED[suffix](path)
    if suffix != ".zip":
        return path.name, path.open("rb")
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if not n.endswith(("/", ".DS_Store"))]
        names = [name for name in names if not name.startswith("__MACOSX/")]
        if len(names) != 1:
            raise InputError(
                f"{path} holds {len(names)} files. Unpack it, and give the one to read"
            )
        return names[0], archive.open(names[0])
