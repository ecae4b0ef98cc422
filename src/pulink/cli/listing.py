"""The options that choose a list's rows, for `predict` and `query`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from pulink.cli.options import COUNT, FILE, gather_options
from pulink.config.listing import check_listing

_LISTING: dict[str, tuple[str, str, dict[str, Any]]] = {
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
    "cap": ("--cap", "Let no node appear in more than K rows.", {"type": COUNT, "metavar": "K"}),
    "incoming": (
        "--incoming",
        "With --for in a directed network, list who may link to the node.",
        {"is_flag": True},
    ),
    "rank_by": (
        "--rank-by",
        "List by this simple score, such as resource_allocation, and not by the model.",
        {"metavar": "NAME"},
    ),
    "repeats": (
        "--repeats",
        "With --time, also list the known links that are likely to be recorded again.",
        {"is_flag": True},
    ),
    "doubtful": (
        "--doubtful",
        "List the known links that the rest of the network supports least.",
        {"is_flag": True},
    ),
}


def _as_flag(name: str) -> str:
    return "--" + name.strip("_").replace("_", "-")


def listing_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose pairs. The command gets `listing`, for `Request(**listing)`."""

    @wraps(command)
    def checked(listing: dict[str, Any], **arguments: Any) -> None:
        check_listing(listing | arguments, _as_flag)
        command(listing=listing, **arguments)

    return gather_options(checked, "listing", _LISTING)
