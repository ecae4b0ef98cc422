"""Which cells the paper's tables and figures need. A cell that several need is run once."""

from typing import Any, NamedTuple

import numpy as np

from pulink.config.components import parameters
from pulink.config.links import Component, Links

PARTS = ("table2", "table3", "table4", "fig3", "fig4", "controls")
NO_CLASSIFIER = "no_classifier"  # in the cells of a method that learns from the embedding itself


class Cell(NamedTuple):
    """One model on one set of splits. Scores that use the graph alone have only a `method`."""

    dataset: str
    protocol: str
    hiding: str
    pollution: str
    method: str
    embedding: str | None = None
    dimension: int | None = None
    classifier: str | None = None


def level_name(pollution: float) -> str:
    """The one spelling of a pollution level in paths."""
    return np.format_float_positional(pollution, trim="-")


def focus_cell(links: Links, protocol: str, **changes: Any) -> Cell:
    """Standard-PU at the main settings, but for `changes`."""
    fields: dict[str, Any] = links.focus.model_dump() | {
        "protocol": protocol,
        "hiding": "random",
        "pollution": level_name(links.pollution),
        "method": "standard",
        "dimension": links.dimension,
    }
    cell = Cell(**fields | changes)
    wraps = _takes_classifier(links.methods.get(cell.method, links.control))
    return cell if wraps else cell._replace(classifier=NO_CLASSIFIER)


def part_cells(links: Links, part: str, dataset: str) -> list[Cell]:
    """The cells of one network that one of PARTS shows."""
    methods, levels = list(links.methods), [links.pollution, *links.pollution_levels]
    variations: dict[str, list[dict[str, Any]]] = {
        "table2": [{"classifier": c, "method": m} for c in links.classifiers for m in methods],
        "table3": [
            {"embedding": e, "method": m} for m in methods if m != "none" for e in links.embeddings
        ],
        "table4": [{"method": m} for m in methods],
        "fig3": [{"pollution": level_name(p), "method": m} for p in levels for m in methods],
        "fig4": [{"dimension": d} for d in (links.dimension, *links.dimensions)],
        "controls": [{"method": "tuned"}],
    }
    if dataset != links.focus.dataset and part not in ("table4", "controls"):
        return []
    cells = []
    for protocol in links.protocols_of(dataset):
        cells += [focus_cell(links, protocol, dataset=dataset, **one) for one in variations[part]]
        if part == "controls":
            cells.append(Cell(dataset, protocol, "random", cells[-1].pollution, "classical"))
    return list(dict.fromkeys(cells))


def paper_cells(links: Links, dataset: str) -> list[Cell]:
    """All cells of one network, in the order of the paper's tables."""
    cells = dict.fromkeys(cell for part in PARTS for cell in part_cells(links, part, dataset))
    return sorted(cells, key=lambda cell: links.protocols_of(dataset).index(cell.protocol))


def _takes_classifier(method: Component) -> bool:
    """All of pulink's own methods do, which spares importing them."""
    return method.use.startswith("pulink.") or "embedding" not in parameters(method.model_dump())
