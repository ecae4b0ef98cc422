"""What made a folder of results: the version, the command, the seed and the inputs."""

import os
import shlex
from collections.abc import Collection, Iterator, Mapping
from importlib import metadata
from itertools import count
from pathlib import Path
from typing import Any

from pulink.digest import file_digest

_WITH_COMMAS = ("columns", "kinds")


def run_record(command: str, source: Path | str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The `run` entry of summary.json. Each `Path` among the arguments is an input.

    Pass only the options that affect the results, `seed` among them. Files go by short
    names, so the record is the same wherever they lie, and gives no folder away without need.
    """
    files = input_files(source, options)
    names = {file: _short_name(file, files) for file in files}
    words = ["pulink", command, source, *_flags(options), "-o", "results"]
    return {
        "version": metadata.version("pulink"),
        "command": _typed(words, names),
        "seed": options["seed"],
        "inputs": [
            {"file": names[file], "sha256": file_digest(file) if file.is_file() else None}
            for file in files
        ],
    }


def input_files(source: Path | str, options: Mapping[str, Any]) -> list[Path]:
    return list(_paths([source, *_flags(options)]))


def _paths(words: list[Any]) -> Iterator[Path]:
    for word in words:
        if isinstance(word, Path):
            yield word
        elif isinstance(word, list):
            yield from _paths(word)


def _typed(words: list[Any], names: Mapping[Path, str]) -> str:
    """The words as a shell takes them. A list among them is one word that holds several."""
    return shlex.join(
        _typed(word, names) if isinstance(word, list) else str(names.get(word, word))
        for word in words
    )


def _short_name(file: Path, files: Collection[Path]) -> str:
    """The file's name, after as many of its folders as tell it from its namesakes in `files`."""

    def absolute(path: Path) -> Path:
        return path.parent.resolve() / path.name

    namesakes = {absolute(other) for other in files if other.name == file.name}
    common = os.path.commonpath([path.parent for path in namesakes])
    parts = {path: path.relative_to(common).parts for path in namesakes}
    depth = next(n for n in count(1) if len({own[-n:] for own in parts.values()}) == len(parts))
    name = "/".join(parts[absolute(file)][-depth:])
    return f"./{name}" if name.startswith("-") else name


def _flags(options: Mapping[str, Any]) -> Iterator[Any]:
    for key, value in sorted(options.items()):
        name = key.strip("_").replace("_", "-")
        if isinstance(value, bool):
            yield f"--{name}" if value else f"--no-{name}"
        elif key in _WITH_COMMAS and value:
            yield from (f"--{name}", ",".join(map(str, value)))
        elif value is not None:
            for item in value if isinstance(value, list | tuple) else [value]:
                yield from (f"--{name}", _with_options(item) if isinstance(item, Mapping) else item)


def _with_options(entry: Mapping[str, Any]) -> list[Any]:
    """A file that has options of its own, as a related network may."""
    return [entry["path"], *_flags({**entry, "path": None})]
