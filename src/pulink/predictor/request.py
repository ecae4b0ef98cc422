"""What a user asks to have listed, whether by flags or in the config."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.lookup import asked_end, asked_pairs, find_nodes
from pulink.io.sides import side_nodes
from pulink.predictor.known.doubts import check_untimed
from pulink.predictor.known.listing import check_repeats
from pulink.predictor.model import TOP, LinkPredictor
from pulink.predictor.ranking.simple import check_score
from pulink.predictor.ranking.tables import check_rows


class Request(NamedTuple):
    """At most one of `for_`, `per_node` and `pairs` is given. Without any, the `top` is listed."""

    top: int | None = None
    for_: Sequence[str | int] | None = None
    per_node: int | None = None
    side: Any = None
    pairs: StrPath | np.ndarray | None = None
    cap: int | None = None
    incoming: bool | None = None
    rank_by: str | None = None
    repeats: bool | None = None
    doubtful: bool | None = None

    def checked(self, graph: Graph) -> "Request":
        """The same, with its file read. A wrong file, id or side fails here, before any fit."""
        check_rows(graph, side_nodes(graph, self.side), self.per_node or 0)
        asked_end(graph, bool(self.incoming))
        if self.doubtful:
            check_untimed(graph)
        if self.repeats:
            check_repeats(graph, self.rank_by)
        elif self.rank_by:
            check_score(graph, self.rank_by)
        if self.for_:
            find_nodes(graph, self.for_, self.side)
        if self.pairs is None:
            return self
        return self._replace(pairs=asked_pairs(self.pairs, graph).to_numpy(object))

    def links(self, model: LinkPredictor, part: int = 0, parts: int = 1) -> pd.DataFrame:
        """The table, or for `per_node` and `pairs` one of so many parts of it."""
        if self.doubtful:
            return model.doubtful_links(self.top or TOP, rank_by=self.rank_by)
        scoring: dict[str, Any] = {"rank_by": self.rank_by, "repeats": bool(self.repeats)}
        if self.pairs is not None:
            asked = self.pairs
            if parts > 1:
                rows = asked_pairs(asked, model.graph_).to_numpy(object)
                asked = np.array_split(rows, parts)[part]
            return model.score_links(asked, **scoring)
        if self.for_:
            top, incoming = self.top or TOP, bool(self.incoming)
            return model.rank_for(self.for_, top, side=self.side, incoming=incoming, **scoring)
        if self.per_node:
            return model.rank_links(
                self.top, per_node=self.per_node, side=self.side, part=(part, parts), **scoring
            )
        return model.rank_links(self.top or TOP, cap=self.cap, **scoring)

    def joined(self, parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
        """The whole table, which does not depend on the number of parts."""
        if len(parts) == 1:
            return parts[0]
        table = pd.concat(parts, ignore_index=True)
        ranks = table["score"].rank(method="first", ascending=False)
        table["rank"] = ranks.astype(table["rank"].dtype)
        if self.pairs is not None:
            return table
        return table.sort_values("rank", ignore_index=True).iloc[: self.top]
