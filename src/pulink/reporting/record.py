"""What made a folder of results: the version, the command, the seed and the inputs."""

import os
import shlex
from collections.abc import Collection, Iterator, Mapping
from importlib import metadata
from itertools import count
from pathlib import Path
from typing import Any

from pulink.digest import file_digest


def run_record(command: str, source: Path | str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The `run` entry of summary.json. Each `Path` among the arguments is an input.

    Pass only the options that affect the results, `seed` among them. Files go by short
    names, so the record is the same wherever they lie, and gives no folder away without need.
    """
    files = input_files(source, options)
    names = {file: _short_name(file, files) for file in files}
    words = [source, *_flags(options), "-o", "results"]
    typed = [names[word] if isinstance(word, Path) else str(word) for word in words]
    return {
        "version": metadata.version("pulink"),
        "command": shlex.join(["pulink", command, *typed]),
        "seed": options["seed"],
        "inputs": [
            {"file": names[file], "sha256": file_digest(file) if file.is_file() else None}
            for file in files
        ],
    }


def input_files(source: Path | str, options: Mapping[str, Any]) -> list[Path]:
    return [word for word in (source, *_flags(options)) if isinstance(word, Path)]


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
        elif key == "columns" and value:
            yield from ("--columns", ",".join(map(str, value)))
        elif value is not None:
            for item in value if isinstance(value, list | tuple) else [value]:
                yield from (f"--{name}", item)
