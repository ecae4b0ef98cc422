"""Guarding the files that a config names: Snakemake deletes a job's outputs before it starts."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pulink.errors import InputError


def refuse_outputs_as_inputs(config: Any, results: Path, is_output: Callable[[str], bool]) -> None:
    """Refuse a config that names, by any spelling or link, an output under `results`."""
    named = [text for text in set(_strings(config)) if os.path.isfile(text)]  # noqa: PTH113
    for folder, _, files in os.walk(results, followlinks=True) if named else ():
        for path in filter(Path.exists, (Path(folder, file) for file in files)):
            if any(map(path.samefile, named)) and is_output(str(path)):
                raise InputError(
                    f"{path} is an input in the config, but the workflow writes that file and "
                    f"would delete it. Copy it out of {results}/ and name the copy."
                )


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
