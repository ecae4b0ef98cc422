"""What a fitted estimator has learned and worked out, as the named arrays of a saved model."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.store import json_from_array, json_to_array
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.calibration import Curve
from pulink.predictor.validation.probability import Basis

Notes = tuple[str, ...]


def to_arrays(ranker: Ranker, basis: Basis | None, notes: Notes) -> dict[str, np.ndarray]:
    plain = basis and basis._asdict() | {"curve": np.array(basis.curve).tolist()}
    return ranker.arrays() | {"facts": json_to_array([plain, notes])}


def from_arrays(
    graph: Graph, arrays: dict[str, np.ndarray], seed: int
) -> tuple[Ranker, Basis | None, Notes]:
    plain, notes = json_from_array(arrays["facts"])
    basis = plain and Basis(**plain | {"curve": Curve(*np.array(plain["curve"]))})
    return Ranker.from_arrays(graph, seed, arrays), basis, tuple(notes)
