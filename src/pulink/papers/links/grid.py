"""Which cells the paper's tables and figures need. A cell that several need is run once."""

from typing import Any, NamedTuple

import numpy as np

from pulink.config.links import Links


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
    return Cell(**fields | changes)


def paper_cells(links: Links, dataset: str) -> list[Cell]:
    """The cells of one network, in the order of the paper's tables."""
    methods = list(links.methods)
    variations: list[dict[str, object]] = []
    if dataset == links.focus.dataset:
        variations += [{"classifier": c, "method": m} for c in links.classifiers for m in methods]
        variations += [
            {"embedding": e, "method": m} for m in methods if m != "none" for e in links.embeddings
        ]
        variations += [
            {"pollution": level_name(p), "method": m}
            for p in links.pollution_levels
            for m in methods
        ]
        variations += [{"dimension": d} for d in links.dimensions]
    variations += [{"method": m} for m in (*methods, "tuned")]
    cells = []
    for protocol in links.protocols_of(dataset):
        cells += [focus_cell(links, protocol, dataset=dataset, **changes) for changes in variations]
        cells.append(Cell(dataset, protocol, cells[-1].hiding, cells[-1].pollution, "classical"))
    return list(dict.fromkeys(cells))
