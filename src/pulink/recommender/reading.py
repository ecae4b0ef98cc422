"""From a user's file or frame to the graph that the recommender learns from."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pulink.evaluation.leakage import without_derived
from pulink.graph.graph import Graph
from pulink.graph.kinds import without
from pulink.io.ratings import read_ratings
from pulink.predictor.features.similarity import has_node_data
from pulink.ratings.stars import STARS
from pulink.recommender.histories import ratings_graph

LARGEST_SCALE = 100
RARE_TOP, LONG_TAIL = 0.02, 0.3  # the share in the top tenth of the range, and the skewness


class Scale(NamedTuple):
    """The lowest and the highest rating, which a graph's weights hold as 1 and 5."""

    low: float = 1.0
    high: float = float(STARS)

    @property
    def star(self) -> float:
        """A step of 1 in the weights."""
        return (self.high - self.low) / (STARS - 1)

    def ratings(self, weights: np.ndarray) -> np.ndarray:
        return self.low + self.star * (weights - 1)


def is_rating_scale(values: np.ndarray) -> bool:
    """Ratings have a top that people use. Counts and amounts thin out into a long tail."""
    if np.abs(values).max() > LARGEST_SCALE or not np.ptp(values):
        return False
    skewness = np.mean((values - values.mean()) ** 3) / values.std() ** 3
    near_top = np.mean(values >= values.max() - np.ptp(values) / 10)
    return bool(near_top >= RARE_TOP or skewness <= LONG_TAIL)


def has_ratings(graph: Graph, scale: Scale) -> bool:
    """Whether there are ratings to predict."""
    return graph.weights is not None and is_rating_scale(scale.ratings(graph.weights))


def read_choices(source: Any, reading: dict[str, Any]) -> tuple[Graph, Scale, dict[str, Any]]:
    """The graph, its scale and the source's layout. `reading` holds keywords of `read_ratings`.

    The graph's notes say what reading did.
    """
    with noting(source) as warned:
        table = read_ratings(source, need_ratings=False, keep_repeats=True, **reading)
    notes, scale = [*table.attrs["notes"], *warned], Scale()
    if "rating" in table and table["rating"].nunique() == 1:
        table = table.drop(columns="rating")
        notes.append("All ratings are the same, so none is predicted.")
    elif "rating" in table:
        scale = Scale(float(table["rating"].min()), float(table["rating"].max()))
    graph = ratings_graph(table)
    if repeats := len(table) - len(graph.edges):
        notes.append(
            f"Rows that repeat a user's item: {repeats:,}. The item counts as chosen the first time"
            + (", with its latest rating." if "rating" in table else ".")
        )
    if "rating" in table and not has_ratings(graph, scale):
        notes.append(
            f"The values, from {scale.low:,.10g} to {scale.high:,.10g}, look like counts or "
            "amounts, not like ratings. They help to rank the items, and no rating is predicted."
        )
    graph = replace(graph, notes=tuple(_without_folder(note, source) for note in notes))
    return graph, scale, table.attrs["layout"]


def without_derived_node_data(graph: Graph) -> Graph:
    """Less the node data that was computed from the ratings, such as an item's number of them."""
    if not has_node_data(graph):
        return graph
    kept, derived = without_derived(without(graph, "weights"))
    notes = (*graph.notes, *map(str, derived))
    return replace(graph, attributes=kept.attributes, similarities=kept.similarities, notes=notes)


@contextmanager
def noting(*sources: Any) -> Iterator[list[str]]:
    """Turn the block's warnings into a list of sentences, which is filled when the block ends."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield notes
    for warning in caught:
        if issubclass(warning.category, UserWarning):
            notes.append(_without_folder(str(warning.message).rstrip(".") + ".", *sources))


def _without_folder(note: str, *sources: Any) -> str:
    """A report is shared, and should give no folder away."""
    for source in sources:
        if isinstance(source, str | PathLike):
            note = note.replace(str(Path(source)), Path(source).name)
    return note
