"""What a saved `LinkPredictor` holds. docs/saved-models.md describes the format."""

from typing import Any, NamedTuple

import numpy as np

from pulink.archive import Sections, read_archive, refusing_damage, write_archive
from pulink.evaluation.leakage import Derived
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.graph.store import graph_from_arrays, graph_to_arrays, json_from_array, json_to_array
from pulink.logic import code_stamp, same_logic
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.calibration import Curve
from pulink.predictor.validation.probability import Basis

ESTIMATOR = "LinkPredictor"
# Through these two, all the code is reached that gives the fitted arrays their meaning.
SCORING = (f"{__name__}._fitted_to_arrays", f"{__name__}._fitted_from_arrays")


class Fitted(NamedTuple):
    ranker: Ranker
    basis: Basis | None
    derived: list[Derived]  # the data that the ranker's graph lacks


class Stored(NamedTuple):
    """What the user gave, which every release can read, and what was fitted to it.

    Attributes:
        settings: The estimator's parameters, as JSON holds them.
        tested: Pairs of node numbers, and whether each was positive; or None.
        tested_notes: How those were read, in sentences.
        fitted: Loading gives None if the scoring code has changed since: fit again.
    """

    graph: Graph
    settings: dict[str, Any]
    tested: tuple[np.ndarray, np.ndarray] | None
    tested_notes: tuple[str, ...]
    fitted: Fitted | None


def save_model(model: Stored, path: StrPath) -> None:
    header = {
        "engine": code_stamp(*SCORING),
        "settings": model.settings,
        "tested_notes": model.tested_notes,
    }
    sections = {
        "graph": graph_to_arrays(model.graph),
        "tested": dict(zip(("pairs", "positive"), model.tested or (), strict=False)),
        "fitted": _fitted_to_arrays(model.fitted) if model.fitted else {},
    }
    if model.fitted and model.fitted.derived:
        sections["admitted"] = graph_to_arrays(model.fitted.ranker.graph)
    write_archive(path, ESTIMATOR, header, sections)


def load_model(path: StrPath) -> Stored:
    header, sections = read_archive(path, ESTIMATOR)
    with refusing_damage(path):
        graph, settings = graph_from_arrays(sections["graph"]), header["settings"]
        tested, fitted = sections["tested"], sections["fitted"]
        notes = header.get("tested_notes", ())
        if "facts" in fitted:  # where format 1 has them
            _, notes = json_from_array(fitted["facts"])
        holds = fitted and same_logic(header["engine"], *SCORING)
        return Stored(
            graph,
            settings,
            (tested["pairs"], tested["positive"]) if tested else None,
            tuple(notes),
            _fitted_from_arrays(graph, settings, sections) if holds else None,
        )


def _fitted_to_arrays(fitted: Fitted) -> dict[str, np.ndarray]:
    ranker, basis, derived = fitted
    plain = basis and basis._asdict() | {"curve": np.array(basis.curve).tolist()}
    return ranker.arrays() | {"basis": json_to_array(plain), "derived": json_to_array(derived)}


def _fitted_from_arrays(graph: Graph, settings: dict[str, Any], sections: Sections) -> Fitted:
    arrays = sections["fitted"]
    plain = json_from_array(arrays["basis"])
    basis = plain and Basis(**plain | {"curve": Curve(*np.array(plain["curve"]))})
    if derived := [Derived(*fields) for fields in json_from_array(arrays["derived"])]:
        graph = graph_from_arrays(sections["admitted"])
    return Fitted(Ranker.from_arrays(graph, settings["random_state"], arrays), basis, derived)
