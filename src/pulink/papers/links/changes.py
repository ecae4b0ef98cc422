"""How a run's settings differ from those that regenerate the paper."""

from collections.abc import Iterator, Mapping
from typing import Any

from pulink.config.links import Links

# These choose which cells are shown, or how they are named, and move no cell's value.
SELECTING = {"protocols", "focus", "pollution_levels", "dimensions", "tree_counts", "title"}
ENTRIES = ("networks", "embeddings", "classifiers", "methods")


def changed_settings(links: Links, defaults: Links) -> list[str]:
    """Such as "pollution: 0.4". An entry that was added or dropped changes no other."""
    ours, theirs = links.model_dump(), defaults.model_dump()
    for section in ENTRIES:
        shared = ours[section].keys() & theirs[section].keys()
        for settings in (ours, theirs):
            settings[section] = {k: v for k, v in settings[section].items() if k in shared}
    return [change.replace(".settings.", ".") for change in _differences(ours, theirs, "")]


def _differences(ours: Mapping[str, Any], theirs: Mapping[str, Any], path: str) -> Iterator[str]:
    for key, value in ours.items():
        if isinstance(value, Mapping) and key not in SELECTING:
            yield from _differences(value, theirs.get(key) or {}, f"{path}{key}.")
        elif value is not None and value != theirs.get(key) and key not in SELECTING:
            yield f"{path}{key}: {value}"
