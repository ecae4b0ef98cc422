"""A fitted recommender in one file. docs/saved-models.md describes the format."""

from dataclasses import fields
from typing import Any, NamedTuple

from pulink.archive import read_archive, refusing_damage, warn_of_refit, write_archive
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.graph.store import graph_from_arrays, graph_to_arrays
from pulink.logic import code_stamp, same_logic
from pulink.predictor.ranking.scorer import Scorer
from pulink.recommender.estimates import RatingEstimates
from pulink.recommender.ranking import ItemRanker

ESTIMATOR = "Recommender"
SCORING = ("pulink.recommender.ranking.ItemRanker", "pulink.recommender.estimates.RatingEstimates")


class SavedRecommender(NamedTuple):
    """What the user gave, and what was fitted to it. The latter is None if other code did that.

    Attributes:
        settings: `random_state`, the `scale` of the ratings, and how they were read (`reading`).
    """

    graph: Graph
    settings: dict[str, Any]
    ranker: ItemRanker | None
    estimates: RatingEstimates | None


def save_recommender(saved: SavedRecommender, path: StrPath) -> None:
    assert saved.ranker
    names = [field.name for field in fields(saved.estimates)] if saved.estimates else []
    sections = {
        "graph": graph_to_arrays(saved.graph),
        "fitted": saved.ranker.scorer.arrays(),
        "estimates": {name: getattr(saved.estimates, name) for name in names},
    }
    header = {"settings": saved.settings, "engine": code_stamp(*SCORING)}
    write_archive(path, ESTIMATOR, header, sections)


def load_recommender(path: StrPath) -> SavedRecommender:
    header, sections = read_archive(path, ESTIMATOR)
    with refusing_damage(path):
        graph, settings = graph_from_arrays(sections["graph"]), header["settings"]
        if not same_logic(header["engine"], *SCORING):
            warn_of_refit(path, ESTIMATOR)
            return SavedRecommender(graph, settings, None, None)
        ranker = ItemRanker(graph, settings["random_state"], Scorer.from_arrays(sections["fitted"]))
        estimates = RatingEstimates(**sections["estimates"]) if sections["estimates"] else None
        return SavedRecommender(graph, settings, ranker, estimates)
