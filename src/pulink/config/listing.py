"""Which of the options that choose and check a list's rows go together."""

from collections.abc import Callable, Mapping
from typing import Any

from pulink.errors import InputError

OPTIONS = (
    "top",
    "for_",
    "per_node",
    "side",
    "pairs",
    "cap",
    "incoming",
    "rank_by",
    "repeats",
    "doubtful",
)
_CONFLICTS = {
    ("pairs", "top", "for_", "per_node", "cap"): "{0} lists every pair asked for; drop {1}",
    ("for_", "per_node"): "with {0}, give each node's number of rows as {top}; drop {1}",
    ("cap", "for_", "per_node"): "{0} limits the list of the whole network; drop it or {1}",
    ("doubtful", "for_", "per_node", "pairs", "cap", "repeats"): "{0} lists known links; drop {1}",
    ("later", "doubtful"): "{0} checks a list of missing links; drop it or {1}",
}
_NEEDS = {"side": ("for_", "per_node"), "incoming": ("for_",), "result": ("tested",)}


def check_listing(listing: Mapping[str, Any], spelled: Callable[[str], str]) -> None:
    """`spelled` gives an option as the user writes it: as a flag, or as a key."""
    for (option, *others), message in _CONFLICTS.items():
        if listing.get(option) and (
            given := [spelled(other) for other in others if listing.get(other)]
        ):
            raise InputError(
                message.format(spelled(option), " and ".join(given), top=spelled("top"))
            )
    for option, needed in _NEEDS.items():
        if listing.get(option) and not any(listing.get(other) for other in needed):
            raise InputError(f"{spelled(option)} goes with {' or '.join(map(spelled, needed))}")
