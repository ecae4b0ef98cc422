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
SCORING = (f"{__name__}._fitted_to_sections", f"{__name__}._fitted_from_sections")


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
    given = graph_to_arrays(model.graph)
    sections = {
        "graph": given,
        "tested": dict(zip(("pairs", "positive"), model.tested or (), strict=False)),
        **(_fitted_to_sections(model.fitted, given) if model.fitted else {"fitted": {}}),
    }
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
            _fitted_from_sections(sections, graph, settings) if holds else None,
        )


def _fitted_to_sections(fitted: Fitted, given: dict[str, np.ndarray]) -> Sections:
    """The ranker's graph may lack data or hold more, so its arrays are kept where they differ."""
    ranker, basis, derived = fitted
    own = graph_to_arrays(ranker.graph)
    results = {
        "basis": basis and basis._asdict() | {"curve": np.array(basis.curve).tolist()},
        "derived": derived,
        "graph": list(own),
    }
    return {
        "fitted": ranker.arrays() | {"results": json_to_array(results)},
        "fitted_graph": {k: v for k, v in own.items() if not _same(v, given.get(k))},
    }


def _fitted_from_sections(sections: Sections, graph: Graph, settings: dict[str, Any]) -> Fitted:
    results = json_from_array(sections["fitted"]["results"])
    if sections["fitted_graph"] or results["graph"] != list(sections["graph"]):
        arrays = sections["graph"] | sections["fitted_graph"]
        graph = graph_from_arrays({name: arrays[name] for name in results["graph"]})
    basis = results["basis"]
    return Fitted(
        Ranker.from_arrays(graph, settings["random_state"], sections["fitted"]),
        basis and Basis(**basis | {"curve": Curve(*np.array(basis["curve"]))}),
        [Derived(*fields) for fields in results["derived"]],
    )


def _same(array: np.ndarray, other: np.ndarray | None) -> bool:
    return other is not None and np.array_equal(array, other, equal_nan=True)
