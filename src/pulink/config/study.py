"""The study: which predictors meet on which networks, and how links are hidden from them."""

from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from pulink.config.base import (
    Choices,
    Entries,
    Name,
    Names,
    Section,
    Share,
    SourceName,
    UserFile,
    from_text,
)
from pulink.config.links import Component
from pulink.config.network import Network

Metric = Annotated[
    str,
    Field(
        pattern=r"^(roc_auc|average_precision|aupr|mrr|(hits|precision|ndcg|recall)_at_[1-9]\d*)$"
    ),
]
Layout = Literal[
    "seal",
    "linqs",
    "ogb",
    "yamanishi",
    "huri_releases",
    "huri_lab",
    "drugbank_targets",
    "drugbank_interactions",
    "side_effects",
    "hmdd",
    "hetionet_trials",
    "rephetio",
    "trrust",
    "clover",
    "ratings",
    "lightgcn",
]
Against = Literal["sampled", "degree", "hard", "share", "all", "lists", "reversed", "given", "own"]
Tally = Literal["discoveries", "forecasts", "hidden"]
Values = Annotated[list[Annotated[Any, BeforeValidator(from_text)]], Field(min_length=1)]
POOLED_METRICS = ("average_precision", "aupr", "precision_at")  # of one ranking of all the pairs
LIST_METRICS = ("ndcg", "recall")  # of each node's own ranking


class Protocol(Section):
    """Which links are hidden, and which other pairs they are ranked against."""

    title: str | None = None
    hide: Literal["random", "degree", "nodes", "future", "latest", "later", "given"]
    against: Against = "sampled"
    test: Share = 0.1
    validation: Annotated[float, Field(ge=0, lt=1)] = 0
    side: Literal["left", "right"] | None = None
    edges_only: bool = False
    cold: bool = False
    tally: Tally | None = None
    splits: PositiveInt | None = None
    metrics: Choices[Metric] = Field(default=["average_precision", "roc_auc"])

    @property
    def is_random(self) -> bool:
        """Whether each split hides other links. If not, splits differ in the predictor's seed."""
        return self.hide in ("random", "degree", "nodes")

    @property
    def counts_cold(self) -> bool:
        """Whether the verdict counts the pairs with a node that has no observed link."""
        return self.cold or self.hide == "nodes"

    @property
    def by_link(self) -> bool:
        """Whether each test link is ranked among non-edges of its own."""
        return self.against in ("hard", "own")

    @property
    def by_node(self) -> bool:
        """Whether a metric needs each node's whole list of partners."""
        return any(name.startswith(LIST_METRICS) for name in self.metrics)

    @property
    def depth(self) -> int:
        """How many items a predictor must list for each user; 0 if it scores pairs instead."""
        if self.against != "lists":
            return 0
        return max(int(name.rpartition("_")[2]) for name in self.metrics)

    @property
    def counted_among(self) -> Tally:
        usual: dict[str, Tally] = {
            "later": "discoveries",
            "future": "forecasts",
            "latest": "forecasts",
        }
        return self.tally or usual.get(self.hide, "hidden")

    def splitting(self) -> dict[str, Any]:
        """The keys that the splits depend on."""
        unused = {"title", "splits", "tally", "cold"}
        return self.model_dump(exclude=unused | (set() if self.by_node else {"metrics"}))

    @model_validator(mode="before")
    @classmethod
    def _usual_metrics(cls, keys: Any) -> Any:
        against = keys.get("against") if isinstance(keys, dict) else None
        if against == "lists":
            return {"metrics": ["ndcg_at_10", "recall_at_10"]} | keys
        return {"metrics": ["mrr", "hits_at_20"]} | keys if against in ("hard", "own") else keys

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.test + self.validation >= 1:
            raise ValueError("test and validation leave no links to learn from; lower them")
        if self.validation and self.hide not in ("random", "degree"):
            raise ValueError("only hide: random and hide: degree take a validation share")
        if self.side and self.hide != "nodes":
            raise ValueError("only hide: nodes takes a side")
        whole = ("all", "lists") if self.hide == "latest" else ("all",)
        if self.hide in ("nodes", "latest") and self.against not in whole:
            raise ValueError(f"hide: {self.hide} ranks each node's partners; add against: all")
        if self.against in ("given", "own") and self.hide != "given":
            raise ValueError(f"against: {self.against} needs hide: given")
        if self.edges_only and self.hide in ("future", "latest"):
            raise ValueError(f"hide: {self.hide} needs the times; give edges_only to a predictor")
        if self.against == "lists":
            if not all(name.startswith(LIST_METRICS) for name in self.metrics):
                raise ValueError("against: lists sees only each list's top; use ndcg or recall")
        elif any(name.startswith("recall") for name in self.metrics):
            raise ValueError("recall is measured on each user's list, so it needs against: lists")
        elif self.by_node and self.against != "all":
            raise ValueError("NDCG ranks all of a node's partners, so it needs against: all")
        if self.by_link and any(name.startswith(POOLED_METRICS) for name in self.metrics):
            raise ValueError(
                f"against: {self.against} ranks each link apart; use mrr, hits_at_K or roc_auc"
            )
        if self.metrics[0] == "aupr" and not self.is_random:
            raise ValueError("aupr has no interval on a fixed split; put another metric first")
        return self


class StudyNetwork(Network):
    """A network, with any files that say what its test is."""

    title: str | None = None
    protocols: Choices[Name] | None = None
    later: UserFile | None = None
    test: UserFile | None = None
    test_non_edges: UserFile | None = None
    validation: UserFile | None = None
    non_edges: PositiveInt = 2_000_000
    repeats: PositiveInt = 1
    max_folds: PositiveInt | None = None

    # Public data sets that are laid out in a way of their own, and their further downloads.
    layout: Layout | None = None
    companions: list[SourceName] = Field(default_factory=list)

    def split_files(self) -> dict[str, str]:
        keys = {"test", "test_non_edges", "validation"}
        return self.model_dump(include=keys, exclude_none=True)

    @model_validator(mode="after")
    def _has_test_links(self) -> Self:
        if (files := self.split_files()) and not self.test:
            raise ValueError(f"{min(files)} belongs to a split; add its test file")
        return self


class Predictor(Component):
    """A class with `fit(graph)` and `score_pairs(pairs)`, and where it runs."""

    title: str | None = None
    grid: dict[str, Values] = Field(default_factory=dict)
    only: Names | None = None
    skip: Names = Field(default_factory=list)
    method: Name | None = None
    edges_only: bool = False
    requires: str | None = None

    def combinations(self) -> list[dict[str, Any]]:
        """Each way to take one value for every name in `grid`; none without a grid."""
        values = product(*self.grid.values()) if self.grid else []
        return [dict(zip(self.grid, chosen, strict=True)) for chosen in values]


class Study(Section):
    run: Choices[Name] | None
    downloads: bool
    by_default: bool
    focus: Name
    splits: PositiveInt
    hidings: Choices[Name]
    predictors: Annotated[Entries[Predictor], Field(min_length=1)]
    protocols: Entries[Protocol]
    networks: Entries[StudyNetwork]
