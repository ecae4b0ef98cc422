"""Lists by a simple score, for the networks on which one does as well as the model."""

from dataclasses import dataclass, fields

import numpy as np

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.ranking.ranker import Ranker
from pulink.threads import Threads


@dataclass(eq=False, kw_only=True)
class SimpleRanker(Ranker):
    """A ranker's search for the best pairs, with a baseline's scores in place of its own."""

    name: str

    def score(self, pairs: np.ndarray) -> np.ndarray:
        return baseline_scores(self.graph, pairs, self.threads)[self.name].astype(float)


def ranking_by(ranker: Ranker, name: str | None) -> Ranker:
    if name is None:
        return ranker
    check_score(ranker.graph, name)
    values = {field.name: getattr(ranker, field.name) for field in fields(Ranker)}
    return SimpleRanker(**values, name=name)


def check_score(graph: Graph, name: str) -> None:
    if name not in (names := baseline_scores(graph, graph.edges[:1], Threads())):
        raise InputError(f"this network has no simple score {name!r}. It has {', '.join(names)}")
