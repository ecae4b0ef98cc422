"""A fitted model in one file. docs/saved-models.md describes the format."""

import hashlib
import io
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pulink.digest import PACKAGE
from pulink.errors import InputError
from pulink.files import StrPath, atomic
from pulink.graph.graph import Graph
from pulink.graph.store import graph_from_arrays, graph_to_arrays, json_from_array, json_to_array
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.calibration import Curve
from pulink.predictor.validation.probability import Basis

FORMAT = 1
_HEADER = "pulink-model"  # the first member, so that its name marks the file
_NAME_OFFSET = 30  # of the first member's name in a zip file
_ENGINE = ("*.py", "graph/**/*.py", "evaluation/**/*.py", "predictor/**/*.py")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)


class Stored(NamedTuple):
    """What the user gave, which every release can read, and what one engine fitted to it.

    Attributes:
        settings: The estimator's parameters, as JSON holds them.
        tested: Pairs of node numbers, and whether each was positive; or None.
        fitted: Named arrays. Loading gives None if other code fitted them: fit again.
    """

    graph: Graph
    settings: dict[str, Any]
    tested: tuple[np.ndarray, np.ndarray] | None
    fitted: dict[str, np.ndarray] | None


def save_model(model: Stored, path: StrPath) -> None:
    """Write `model` atomically."""
    check_destination(path)
    sections = {
        "graph": graph_to_arrays(model.graph),
        "tested": dict(zip(("pairs", "positive"), model.tested or (), strict=False)),
        "fitted": model.fitted or {},
    }
    header = {
        "format": FORMAT,
        "engine": None if model.fitted is None else engine_digest(),
        "settings": model.settings,
        "arrays": {section: list(arrays) for section, arrays in sections.items()},
    }
    members: dict[str, Any] = {_HEADER: json_to_array(header)}
    for section, arrays in sections.items():
        members |= {f"{section}/{name}": array for name, array in arrays.items()}
    try:
        with atomic(path) as scratch, scratch.open("wb") as file:
            np.savez(file, allow_pickle=False, **members)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def load_model(path: StrPath) -> Stored:
    if not _is_model(path):
        raise InputError(f"{path} is not a model that pulink saved. `predict --save` writes one")
    try:
        with zipfile.ZipFile(path) as archive:
            header = json_from_array(_read(archive, _HEADER))
            if header["format"] == FORMAT:
                return _read_model(archive, header)
    except _DAMAGE:
        raise InputError(f"{path} is damaged or cut short. Copy or save it again") from None
    raise InputError(
        f"{path} has stored format {header['format']}, and this release reads format {FORMAT}. "
        "Upgrade pulink"
    )


def fitted_to_arrays(
    ranker: Ranker, basis: Basis | None, notes: tuple[str, ...]
) -> dict[str, np.ndarray]:
    """What an estimator has learned and worked out, for `Stored.fitted`."""
    plain = basis and basis._asdict() | {"curve": np.array(basis.curve).tolist()}
    return ranker.arrays() | {"facts": json_to_array([plain, notes])}


def fitted_from_arrays(
    graph: Graph, seed: int, arrays: dict[str, np.ndarray]
) -> tuple[Ranker, Basis | None, tuple[str, ...]]:
    plain, notes = json_from_array(arrays["facts"])
    basis = plain and Basis(**plain | {"curve": Curve(*np.array(plain["curve"]))})
    return Ranker.from_arrays(graph, seed, arrays), basis, tuple(notes)


def check_destination(path: StrPath) -> None:
    """Refuse to put a model in the place of any other file. Call it before a long fit."""
    if Path(path).exists() and Path(path).stat().st_size and not _is_model(path):
        raise InputError(f"{path} exists and is not a saved model. Save under another name")


@cache
def engine_digest() -> str:
    """A digest of the code that gives the fitted arrays their meaning."""
    files = sorted(file for pattern in _ENGINE for file in PACKAGE.glob(pattern))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]


def _is_model(path: StrPath) -> bool:
    try:
        with Path(path).open("rb") as file:
            return file.read(_NAME_OFFSET + len(_HEADER))[_NAME_OFFSET:] == _HEADER.encode()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _read_model(archive: zipfile.ZipFile, header: dict[str, Any]) -> Stored:
    def section(name: str) -> dict[str, np.ndarray]:
        return {key: _read(archive, f"{name}/{key}") for key in header["arrays"][name]}

    tested = section("tested")
    return Stored(
        graph_from_arrays(section("graph")),
        header["settings"],
        (tested["pairs"], tested["positive"]) if tested else None,
        section("fitted") if header["engine"] == engine_digest() else None,
    )


def _read(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    """The member is read whole, so that its checksum is verified before numpy believes it."""
    return np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
