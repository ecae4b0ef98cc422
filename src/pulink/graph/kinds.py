"""The kinds of data that a graph may hold besides its links: one class for each."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from pulink.graph.data import Attribute, Events, Similarity
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.graph.related import Related, Relation

# Arrays, sparse matrices and JSON values by name. They are part of the saved model's format.
Stored = Mapping[str, Any]


class Kind(ABC):
    """How one kind of data is named, found in a graph, taken out of it, and stored."""

    name: str

    @abstractmethod
    def is_in(self, graph: Graph) -> bool: ...

    @abstractmethod
    def removed(self, graph: Graph) -> Graph:
        """The graph as it would be if the user had not given this data."""

    @abstractmethod
    def stored(self, graph: Graph) -> Stored: ...

    @abstractmethod
    def restored(self, stored: Stored) -> dict[str, Any]:
        """The fields of the `Graph` that `stored` was given."""

    def describes(self, graph: Graph) -> np.ndarray:
        """A mask of the nodes of which it says something, even if they have no link."""
        return np.zeros(graph.n_nodes, bool)


class Times(Kind):
    name = "time"
    _PARTS = ("edge", "time", "weight")

    def is_in(self, graph: Graph) -> bool:
        return graph.events is not None

    def removed(self, graph: Graph) -> Graph:
        return replace(graph, events=None)

    def stored(self, graph: Graph) -> Stored:
        if graph.events is None:
            return {"dated": None}
        parts = {f"events/{part}": getattr(graph.events, part) for part in self._PARTS}
        return parts | {"dated": bool(graph.events.dated)}

    def restored(self, stored: Stored) -> dict[str, Any]:
        if stored["dated"] is None:
            return {}
        edge, time, weight = (stored[f"events/{part}"] for part in self._PARTS)
        return {"events": Events(edge, time, weight, stored["dated"])}


class Weights(Kind):
    name = "weights"

    def is_in(self, graph: Graph) -> bool:
        return graph.weights is not None

    def removed(self, graph: Graph) -> Graph:
        events = graph.events and graph.events._replace(weight=np.ones(len(graph.events.edge)))
        return replace(graph, weights=None, events=events)

    def stored(self, graph: Graph) -> Stored:
        return {"weights": graph.weights} if self.is_in(graph) else {}

    def restored(self, stored: Stored) -> dict[str, Any]:
        return {"weights": stored.get("weights")}


class Direction(Kind):
    name = "direction"

    def is_in(self, graph: Graph) -> bool:
        return graph.directed

    def removed(self, graph: Graph) -> Graph:
        none = graph.edges[:0]
        bare = replace(graph, directed=False, edges=none, non_links=none, weights=None, events=None)
        edges = bare.pairs.distinct(graph.edges)
        rows = find(bare.pairs.keys(graph.edges), bare.pairs.keys(edges))
        weights = None if graph.weights is None else np.bincount(rows, graph.weights)
        events = graph.events and graph.events._replace(edge=rows[graph.events.edge])
        return replace(bare, edges=edges, weights=weights, events=events)

    def stored(self, graph: Graph) -> Stored:
        return {"directed": bool(graph.directed)}

    def restored(self, stored: Stored) -> dict[str, Any]:
        return {"directed": stored["directed"]}


class _NodeMatrices(Kind):
    """Named matrices with a row for each node, in the graph's field of this kind's name."""

    item: type[Attribute | Similarity]

    def is_in(self, graph: Graph) -> bool:
        return bool(getattr(graph, self.name))

    def removed(self, graph: Graph) -> Graph:
        none: dict[str, Any] = {self.name: ()}
        return replace(graph, **none)

    def stored(self, graph: Graph) -> Stored:
        items = [dict(vars(item)) for item in getattr(graph, self.name)]
        matrices = {f"{self.name}/{i}": item.pop("values") for i, item in enumerate(items)}
        return matrices | {self.name: items}

    def restored(self, stored: Stored) -> dict[str, Any]:
        items = enumerate(stored[self.name])
        made = (self.item(**item, values=stored[f"{self.name}/{i}"]) for i, item in items)
        return {self.name: tuple(made)}

    def describes(self, graph: Graph) -> np.ndarray:
        known = super().describes(graph)
        for item in getattr(graph, self.name):
            if sparse.issparse(item.values):
                known |= np.diff(item.values.indptr) > 0
            else:
                known |= ~np.isnan(item.values).reshape(len(known), -1).all(axis=1)
        return known


class Attributes(_NodeMatrices):
    name, item = "attributes", Attribute


class Similarities(_NodeMatrices):
    name, item = "similarities", Similarity


class RelatedNetworks(Kind):
    name = "related"

    def is_in(self, graph: Graph) -> bool:
        return graph.related is not None

    def removed(self, graph: Graph) -> Graph:
        return replace(graph, related=None)

    def stored(self, graph: Graph) -> Stored:
        if (related := graph.related) is None:
            return {}
        text = {
            "target": related.target,
            "ids": related.ids.tolist(),
            "labels": related.labels.tolist(),
            "networks": [
                {"name": one.name, "kinds": one.kinds, "directed": bool(one.directed)}
                for one in related.relations
            ],
        }
        return {"related": text, "related/metapaths": related.metapaths} | {
            f"related/{i}/{part}": values
            for i, one in enumerate(related.relations)
            for part in ("edges", "weights", "times")
            if (values := getattr(one, part)) is not None
        }

    def restored(self, stored: Stored) -> dict[str, Any]:
        if (text := stored.get("related")) is None:
            return {}
        relations = tuple(
            Relation(
                one["name"],
                len(stored["ids"]) + len(text["ids"]),
                stored[f"related/{i}/edges"],
                tuple(one["kinds"]),
                one["directed"],
                stored.get(f"related/{i}/weights"),
                stored.get(f"related/{i}/times"),
            )
            for i, one in enumerate(text["networks"])
        )
        ids, labels = (np.array(text[part], object) for part in ("ids", "labels"))
        metapaths = stored["related/metapaths"]
        return {"related": Related(relations, ids, labels, text["target"], metapaths)}

    def describes(self, graph: Graph) -> np.ndarray:
        return graph.related.degrees > 0 if graph.related else super().describes(graph)


_ALL = (Times(), Weights(), Direction(), Attributes(), Similarities(), RelatedNetworks())
KINDS = {kind.name: kind for kind in _ALL}


def kinds_of_data(graph: Graph) -> list[str]:
    return [name for name, kind in KINDS.items() if kind.is_in(graph)]


def without(graph: Graph, *kinds: str) -> Graph:
    """The graph as it would be if the user had not given those kinds of data."""
    for name in kinds:
        graph = KINDS[name].removed(graph)
    return graph


def edges_only(graph: Graph) -> Graph:
    """The graph without any other data. Direction stays, since it says which pairs there are."""
    return without(graph, *(name for name in kinds_of_data(graph) if name != Direction.name))


def described(graph: Graph) -> np.ndarray:
    """Whether any data but the links says something of each node."""
    return np.any([kind.describes(graph) for kind in KINDS.values()], axis=0)
