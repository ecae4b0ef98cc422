"""What made a folder of results: the version, the command, the seed and the inputs."""

import shlex
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from pulink.digest import file_digest


def run_record(command: str, source: Path | str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The `run` entry of summary.json. Each `Path` among the arguments is an input.

    Pass only the options that affect the results, `seed` among them. Files go by their names
    alone, so the record is the same wherever they lie, and gives no folder away.
    """
    words = [source, *_flags(options), "-o", "results"]
    typed = [word.name if isinstance(word, Path) else str(word) for word in words]
    return {
        "version": metadata.version("pulink"),
        "command": shlex.join(["pulink", command, *typed]),
        "seed": options["seed"],
        "inputs": [
            {"file": path.name, "sha256": file_digest(path) if path.is_file() else None}
            for path in input_files(source, options)
        ],
    }


def input_files(source: Path | str, options: Mapping[str, Any]) -> list[Path]:
    return [word for word in (source, *_flags(options)) if isinstance(word, Path)]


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
