"""The options of every command that reads a network."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def _two_columns(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is not None and text.count(",") != 1:
        raise click.BadParameter("give two names or numbers, such as source,target or 2,3")
    return None if text is None else [column.strip() for column in text.split(",")]


_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "columns": (
        "--columns",
        {
            "metavar": "A,B",
            "callback": _two_columns,
            "help": "The columns that hold a link's two ends: names, or numbers from 1.",
        },
    ),
    "bipartite": (
        "--bipartite/--no-bipartite",
        {"help": "Whether the two columns hold different kinds of node."},
    ),
    "header": ("--header/--no-header", {"help": "Whether the first row names the columns."}),
    "separator": (
        "--separator",
        {"metavar": "TEXT", "help": "What parts the columns: tab, space or a character."},
    ),
    "weight": (
        "--weight",
        {
            "metavar": "COLUMN",
            "help": "Only rows above 0 in this column are links. With 'none', all rows are.",
        },
    ),
}


def reader_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the reader's options. The command gets them as `reading`, for `read_graph(**reading)`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        reading = {name: arguments.pop(name) for name in _OPTIONS}
        command(reading=reading, **arguments)

    for flag, settings in reversed(_OPTIONS.values()):
        click.option(flag, default=None, **settings)(gathered)
    return gathered
