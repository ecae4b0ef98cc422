"""The study: which predictors meet on which networks, and how links are hidden from them."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from pulink.config.base import Choices, Entries, Name, Names, Section, Share, SourceName, UserFile
from pulink.config.links import Component
from pulink.config.network import Network

Metric = Annotated[
    str,
    Field(pattern=r"^(roc_auc|average_precision|aupr|mrr|(hits|precision|ndcg)_at_[1-9]\d*)$"),
]


class Protocol(Section):
    """Which links are hidden, and which other pairs they are ranked against."""

    title: str | None = None
    hide: Literal["random", "degree", "nodes", "future", "latest", "later", "given"]
    against: Literal["sampled", "share", "all", "reversed", "given"] = "sampled"
    test: Share = 0.1
    validation: Annotated[float, Field(ge=0, lt=1)] = 0
    side: Literal["left", "right"] | None = None
    splits: PositiveInt | None = None
    metrics: Choices[Metric] = Field(default=["average_precision", "roc_auc"])

    @property
    def is_random(self) -> bool:
        """Whether each split hides other links. If not, splits differ in the predictor's seed."""
        return self.hide in ("random", "degree", "nodes")

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.test + self.validation >= 1:
            raise ValueError("test and validation leave no links to learn from; lower them")
        if self.validation and self.hide not in ("random", "degree"):
            raise ValueError("only hide: random and hide: degree take a validation share")
        if self.side and self.hide != "nodes":
            raise ValueError("only hide: nodes takes a side")
        if self.hide in ("nodes", "latest") and self.against != "all":
            raise ValueError(f"hide: {self.hide} ranks each node's partners; add against: all")
        if self.against == "given" and self.hide != "given":
            raise ValueError("against: given needs hide: given")
        if self.against != "all" and any(name.startswith("ndcg") for name in self.metrics):
            raise ValueError("NDCG ranks all of a node's partners, so it needs against: all")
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
    layout: Literal["seal", "linqs", "ogb", "yamanishi", "huri_releases", "huri_lab"] | None = None
    companions: list[SourceName] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_test_links(self) -> Self:
        if (self.test_non_edges or self.validation) and not self.test:
            raise ValueError("test_non_edges and validation belong to a split; add its test file")
        return self


class Predictor(Component):
    """A class with `fit(graph)` and `score_pairs(pairs)`, and where it runs."""

    title: str | None = None
    only: Names | None = None
    skip: Names = Field(default_factory=list)
    method: Name | None = None
    edges_only: bool = False
    requires: str | None = None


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
