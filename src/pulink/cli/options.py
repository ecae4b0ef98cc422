"""The options that several commands share."""

import shlex
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pulink.config.reading import ReadOptions, RelatedOptions, TableOptions

_Command = Callable[..., None]
_Options = dict[str, tuple[str, str, dict[str, Any]]]  # by keyword: the flag, its help and settings

COUNT = click.IntRange(min=1)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="Folder for the results.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="S", show_default=True
)
cores_option = click.option(
    "--cores", type=COUNT, metavar="N", help="Threads to use.  [default: all]"
)


def two_columns(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is not None and text.count(",") != 1:
        raise click.BadParameter("give two names or numbers, such as source,target or 2,3")
    return None if text is None else [column.strip() for column in text.split(",")]


def options_of(kind: type[TableOptions], keyword: str) -> Callable[[_Command], _Command]:
    """Add a flag for each of the reader's options in `kind`. The command gets them as `keyword`."""
    flags = {option.name: _flag(option.name, **option.metadata) for option in fields(kind)}
    return lambda command: gather_options(command, keyword, flags)


def reader_options(command: _Command) -> _Command:
    """Add the reader's options. The command gets them as `reading`, for `read_graph(**reading)`."""
    return options_of(ReadOptions, "reading")(command)


def _flag(
    name: str,
    help: str,
    metavar: str | None,
    repeatable: bool = False,
    comma_separated: bool = False,
) -> tuple[str, str, dict[str, Any]]:
    word = name.replace("_", "-")
    if metavar is None:
        return f"--{word}/--no-{word}", help, {}

    def listed(_: click.Context, __: click.Parameter, given: Any) -> list[Any] | None:
        items = list(given) if repeatable else [given] * (given is not None)
        if comma_separated:
            items = [item.strip() for text in items for item in text.split(",")]
        parse = _related_file if name == "related" else Path if metavar == "FILE" else str
        return [parse(item) for item in items] or None

    callback = listed if repeatable or comma_separated else None
    settings = {"metavar": metavar, "multiple": repeatable, "callback": callback}
    return f"--{word}", help + " Repeatable." * repeatable, settings


def _related_file(text: str) -> Path | dict[str, Any]:
    """A path, which may be followed by options of its own."""
    if " -" not in text or Path(text).exists():
        return Path(text)

    @click.command(add_help_option=False)
    @click.argument("path", type=Path)
    @options_of(RelatedOptions, "own")
    def parse(path: Path, own: dict[str, Any]) -> None:
        found.update(path=path, **RelatedOptions(**own).given())

    found: dict[str, Any] = {}
    try:
        parse.main(shlex.split(text), standalone_mode=False)
    except (ValueError, click.UsageError) as error:
        raise click.BadParameter(f"{text}: {error}") from None
    return found


def gather_options(command: _Command, keyword: str, options: _Options) -> _Command:
    """Add `options` to a command, which gets their values as one dictionary."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        values = {name: arguments.pop(name) for name in options}
        command(**arguments, **{keyword: values})

    for name, (flag, text, settings) in reversed(options.items()):
        click.option(flag, name, default=None, help=text, **settings)(gathered)
    return gathered
