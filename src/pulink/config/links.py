"""The link paper's grid."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, model_validator

from pulink.config.base import Choices, Distinct, Entries, Name, Section, Several, from_text
from pulink.config.network import Network


def _share_or_count(level: float) -> float:
    if level < 0 or (level >= 1 and not level.is_integer()):
        raise ValueError(f"give a share from 0 to below 1, or a whole count of edges, not {level}")
    return level


Pollution = Annotated[float, AfterValidator(_share_or_count)]
Protocols = Choices[Literal["published", "leak_free"]]


class Component(Section):
    use: str  # the import path of a class
    settings: dict[str, Annotated[Any, BeforeValidator(from_text)]] = Field(default_factory=dict)


class Titled(Component):
    title: str | None = Field(None, exclude=True)  # not dumped, so that a new one reruns no score


class GridNetwork(Network):
    """A network with its cross-validation. The defaults suit a user's own."""

    title: str | None = None
    protocols: Protocols = Field(default=["leak_free"])
    non_edges: PositiveInt = 500_000
    repeats: PositiveInt = 1
    max_folds: PositiveInt | None = None

    @model_validator(mode="after")
    def _links_only(self) -> Self:
        if self.nodes or self.similarity:
            raise ValueError("the paper's methods use only the links; remove nodes and similarity")
        return self


class Focus(Section):
    """What stays fixed while a table or figure varies something else."""

    dataset: Name
    embedding: Name
    classifier: Name


class Links(Section):
    protocols: Protocols
    folds: Several
    pollution: Pollution
    dimension: PositiveInt
    focus: Focus
    networks: Entries[GridNetwork]
    embeddings: Entries[Titled]
    classifiers: Entries[Titled]
    methods: Entries[Titled]
    control: Component
    pollution_levels: Annotated[list[Pollution], Distinct]
    dimensions: Annotated[list[PositiveInt], Distinct]
    tree_counts: Choices[PositiveInt]

    @property
    def titles(self) -> dict[str, str]:
        entries = self.networks | self.embeddings | self.classifiers | self.methods
        return {name: entry.title for name, entry in entries.items() if entry.title}

    def protocols_of(self, dataset: str) -> list[str]:
        return [name for name in self.protocols if name in self.networks[dataset].protocols]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        listed = {"dataset": "networks", "embedding": "embeddings", "classifier": "classifiers"}
        for key, section in listed.items():
            name, names = getattr(self.focus, key), getattr(self, section)
            if name not in names:
                raise ValueError(f"focus.{key} is '{name}'; choose from {section}: {list(names)}")
        if not {"none", "standard"} <= self.methods.keys() or "tuned" in self.methods:
            raise ValueError("methods must keep 'none' and 'standard'; 'tuned' names the control")
        for dataset in self.networks:
            if not self.protocols_of(dataset):
                raise ValueError(f"networks.{dataset}.protocols must share one with protocols")
        return self
