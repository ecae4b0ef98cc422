"""What a fitted estimator has learned and worked out, as the named arrays of a saved model."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.store import json_from_array, json_to_array
from pulink.predictor.calibration import Curve
from pulink.predictor.fit import Fit
from pulink.predictor.probability import Basis
from pulink.predictor.ranker import Ranker
from pulink.threads import Threads


def to_arrays(fit: Fit, basis: Basis | None) -> dict[str, np.ndarray]:
    if basis is None:
        return fit.ranker.arrays()
    facts = json_to_array(basis._asdict() | {"curve": np.array(basis.curve).tolist()})
    return fit.ranker.arrays() | {"basis": facts}


def from_arrays(graph: Graph, arrays: dict[str, np.ndarray], seed: int) -> tuple[Fit, Basis | None]:
    fit = Fit(Ranker.from_arrays(graph, arrays), seed, Threads())
    if "basis" not in arrays:
        return fit, None
    facts = json_from_array(arrays["basis"])
    return fit, Basis(**facts | {"curve": Curve(*np.array(facts["curve"]))})
