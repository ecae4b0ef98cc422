"""The options of every command that reads a network."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click


def two_columns(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is not None and text.count(",") != 1:
        raise click.BadParameter("give two names or numbers, such as source,target or 2,3")
    return None if text is None else [column.strip() for column in text.split(",")]


def _files(_: click.Context, __: click.Parameter, paths: tuple[str, ...]) -> list[Path] | None:
    return [Path(path) for path in paths] or None


_COLUMN, _FILES = {"metavar": "COLUMN"}, {"metavar": "FILE", "multiple": True, "callback": _files}
_OPTIONS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "columns": (
        "--columns",
        "The columns that hold a link's two ends: names, or numbers from 1.",
        {"metavar": "A,B", "callback": two_columns},
    ),
    "bipartite": ("--bipartite/--no-bipartite", "Whether the ends are two kinds of node.", {}),
    "directed": ("--directed", "A link leads from its first end to its second.", {"is_flag": True}),
    "weight": (
        "--weight",
        "The links' weights; 0 or less is no link. 'none' ignores all.",
        _COLUMN,
    ),
    "time": ("--time", "When each link was recorded: numbers, years or dates.", _COLUMN),
    "nodes": ("--nodes", "A table about the nodes, with their ids first. Repeatable.", _FILES),
    "similarity": ("--similarity", "A matrix or list of node similarities. Repeatable.", _FILES),
    "label": ("--label", "The column of a node table that holds the nodes' names.", _COLUMN),
    "header": ("--header/--no-header", "Whether the first row names the columns.", {}),
    "separator": (
        "--separator",
        "The column separator: tab, space or a character.",
        {"metavar": "TEXT"},
    ),
    "skip_missing": (
        "--skip-missing/--no-skip-missing",
        "Whether to drop the rows with an end that is empty or a mark such as -.",
        {},
    ),
}


def reader_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the reader's options. The command gets them as `reading`, for `read_graph(**reading)`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        reading = {name: arguments.pop(name) for name in _OPTIONS}
        command(reading=reading, **arguments)

    for flag, text, settings in reversed(_OPTIONS.values()):
        click.option(flag, default=None, help=text, **settings)(gathered)
    return gathered
