"""The options that `predict`, `query` and `recommend` share, such as which pairs are listed."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

COUNT = click.IntRange(min=1)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OPTIONS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "top": (
        "--top",
        "List the N best pairs; with --for, N for each node.  [default: 1000]",
        {"type": COUNT, "metavar": "N"},
    ),
    "for_": (
        "--for",
        "List only this node's partners. Repeatable.",
        {"metavar": "ID", "multiple": True},
    ),
    "per_node": (
        "--per-node",
        "List each node's K best partners.",
        {"type": COUNT, "metavar": "K"},
    ),
    "side": (
        "--side",
        "The side that --for or --per-node means: its column's name, left or right.",
        {"metavar": "SIDE"},
    ),
    "pairs": ("--pairs", "Score the pairs in this file instead.", {"type": FILE}),
}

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


def listing_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options. The command gets them as `listing`, for `Request(**listing)`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        listing = {name: arguments.pop(name) for name in _OPTIONS}
        given = {flag for name, (flag, *_) in _OPTIONS.items() if listing[name]}
        if "--pairs" in given and len(given) > 1:
            others = " and ".join(sorted(given - {"--pairs"}))
            raise click.UsageError(f"--pairs lists every pair asked for; drop {others}")
        if given >= {"--for", "--per-node"}:
            raise click.UsageError("with --for, give each node's number of rows as --top")
        if "--side" in given and given.isdisjoint({"--for", "--per-node"}):
            raise click.UsageError("--side goes with --for or --per-node")
        command(listing=listing, **arguments)

    for name, (flag, text, settings) in reversed(_OPTIONS.items()):
        click.option(flag, name, help=text, **settings)(gathered)
    return gathered
