"""From a file, packed or not, to its text."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import resource
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from pulink.errors import InputError
from pulink.files import StrPath

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
MAX_BYTES = 2_000_000_000
_GROWTH = 8  # a table takes at least so many times the memory of its text
_ENCODINGS = "Examples are utf-8, cp1251, gbk, shift_jis and mac_roman"
_CHUNK = 1 << 24
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


@dataclass(frozen=True)
class File:
    """A file's content, unpacked."""

    name: str
    suffix: str  # in lower case and under any packing: `.csv` for `EDGES.CSV.GZ`
    data: bytes
    given_encoding: str | None = None
    is_folder: bool = False

    @property
    def is_text(self) -> bool:
        return self.suffix not in (*WORKBOOKS, *PARQUET)

    @cached_property
    def encoding(self) -> str:
        """What the bytes show, else the given one: a run's files need not all be alike."""
        if self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "UTF-32" if self.data.startswith(codecs.BOM_UTF32_LE) else "UTF-16"
        if self.data.isascii():
            return self.given_encoding or "UTF-8"
        try:
            self.data.decode()
        except UnicodeDecodeError:
            return self.given_encoding or "Windows-1252"
        return "UTF-8"

    @cached_property
    def text(self) -> str:
        """Decoded, with LF and composed accents."""
        try:
            text = unicodedata.normalize("NFC", self.data.decode(self.encoding))
        except LookupError:
            raise InputError(f"--encoding {self.encoding} is unknown. {_ENCODINGS}") from None
        except UnicodeError:
            if self.given_encoding or b"\0" not in self.data:
                cause = f"is not {self.encoding} text. Name its encoding with --encoding"
                raise InputError(f"{self.name} {cause}. {_ENCODINGS}") from None
            text = "\0"
        if "\0" in text:
            raise InputError(
                f"{self.name} is not plain text. If it is in a binary format, give it its "
                "usual suffix, such as .xlsx, .parquet or .zip. Otherwise save it as CSV in UTF-8"
            )
        text = text.replace("\ufeff", "").replace("\u200b", "")  # invisible, and pasted in with ids
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_file(path: StrPath, encoding: str | None = None) -> File:
    """Read a file, which may be compressed, alone in a zip archive, or a folder of parts."""
    parts = _parts(Path(path)) if (is_folder := Path(path).is_dir()) else [Path(path)]
    if is_folder and parts[0].suffix.lower() in PARQUET:
        return File(str(path), PARQUET[0], b"", is_folder=True)
    content, limit = io.BytesIO(), min(MAX_BYTES, _memory() // _GROWTH)
    try:
        for part in parts:
            inner, stream = _open(part)
            with stream, within_memory(path):
                while content.tell() <= limit and (chunk := stream.read(_CHUNK)):
                    content.write(chunk)
            if content.tell() > limit:
                cause = "" if limit == MAX_BYTES else ", which is what this run's memory allows"
                raise InputError(f"{path} holds more than the limit of {limit:,} bytes{cause}")
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"cannot read {path}: {cause}") from None
    data = content.getvalue()
    if not data or data.isspace():
        raise InputError(f"{path} is empty")
    return File(str(path), Path(inner).suffix.lower(), data, encoding, is_folder)


@contextmanager
def within_memory(name: StrPath) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            f"{name} is too large for this run's memory. Reading takes about twenty times a "
            "file's size, once unpacked"
        ) from None


def _memory() -> int:
    """The bytes that this process may use. Past a container's cap it would be killed unheard."""
    caps = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    caps += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    with suppress(OSError, ValueError):
        caps.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(cap for cap in caps if cap > 0)


def _parts(folder: Path) -> list[Path]:
    """The files of one table, as Spark, Dask or Arrow write it."""
    parts = sorted(file for file in folder.glob("*") if not file.name.startswith(("_", ".")))
    if parts and all(part.is_dir() and "=" in part.name for part in parts):  # partitions
        return [file for part in parts for file in _parts(part)]
    numbered = all(re.match(r"part\W\d|data_\d|[\da-f]{32}-\d", part.name) for part in parts)
    if not parts or not (numbered or folder.suffix.lower() in PARQUET):
        raise InputError(f"{folder} is a folder, and not the parts of one table. Give a file")
    return parts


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
