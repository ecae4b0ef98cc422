"""The file that holds a saved model: named arrays in a zip. See docs/saved-models.md."""

import io
import json
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from pulink.errors import InputError, RefitWarning
from pulink.files import StrPath, atomic

FORMAT = 2
_HEADER = "pulink-model"  # the first member, so that its name marks the file
_NAME_OFFSET = 30  # of the first member's name in a zip file
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)

Sections = dict[str, dict[str, np.ndarray]]


def write_archive(
    path: StrPath, estimator: str, header: Mapping[str, Any], sections: Sections
) -> None:
    """Write a model atomically. `estimator` names its class, and `header` is anything in JSON."""
    check_destination(path)
    names = {section: list(arrays) for section, arrays in sections.items()}
    text = json.dumps({"format": FORMAT, "estimator": estimator, **header, "arrays": names})
    members: dict[str, Any] = {_HEADER: np.frombuffer(text.encode(), np.uint8)}
    for section, arrays in sections.items():
        members |= {f"{section}/{name}": array for name, array in arrays.items()}
    try:
        with atomic(path) as scratch, scratch.open("wb") as file:
            np.savez(file, allow_pickle=False, **members)
    except OSError as error:
        raise InputError(
            f"cannot save the model in {Path(path).parent}: {error.strerror}"
        ) from None


def read_archive(path: StrPath, estimator: str) -> tuple[dict[str, Any], Sections]:
    """The header and the sections of a model that `estimator` saved."""
    with _opened(path) as (archive, header):
        if (saved := header["estimator"]) != estimator:
            raise InputError(f"{path} holds a {saved}, not a {estimator}. Use {saved}.load")
        return header, {
            section: {name: _read(archive, f"{section}/{name}") for name in names}
            for section, names in header["arrays"].items()
        }


def saved_estimator(path: StrPath) -> str:
    with _opened(path) as (_, header):
        return header["estimator"]


def check_destination(path: StrPath) -> None:
    """Refuse to put a model in the place of any other file. Call it before a long fit."""
    if Path(path).exists() and Path(path).stat().st_size and not _is_model(path):
        raise InputError(f"{path} exists and is not a saved model. Save under another name")


def warn_of_refit(path: StrPath, estimator: str) -> None:
    message = (
        f"pulink's scoring code has changed since {path} was saved, so the model is fitted again "
        "from the data in that file, and its scores may differ. To fit only once, make it again "
        f"with --save, or in Python with {estimator}.load(FILE).save(FILE)."
    )
    warnings.warn(message, RefitWarning, stacklevel=3)


@contextmanager
def refusing_damage(path: StrPath) -> Iterator[None]:
    """Blame the file for whatever goes wrong in making sense of it."""
    try:
        yield
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"{path} is damaged or cut short. Copy or save it again") from None


@contextmanager
def _opened(path: StrPath) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    if not _is_model(path):
        raise InputError(f"{path} is not a model that pulink saved. --save writes one")
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        header = json.loads(_read(archive, _HEADER).tobytes())
        if header["format"] not in range(1, FORMAT + 1):
            raise InputError(
                f"{path} has stored format {header['format']}, and this release reads up to "
                f"format {FORMAT}. Upgrade pulink"
            )
        yield archive, {"estimator": "LinkPredictor"} | header  # format 1 knew no other


def _is_model(path: StrPath) -> bool:
    try:
        with Path(path).open("rb") as file:
            return file.read(_NAME_OFFSET + len(_HEADER))[_NAME_OFFSET:] == _HEADER.encode()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _read(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    """The member is read whole, so that its checksum is verified before numpy believes it."""
    return np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
