"""Where a network comes from, and how its file is read."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pulink.config.base import Section, SourceName, UserFile
from pulink.config.reading import Column, ReadOptions, RelatedOptions, TableOptions, as_list

Bundled = Literal["karate_club", "les_miserables", "florentine_families", "davis_southern_women"]

# A config gives the reader's options in fewer forms than Python does, and is checked at once.
_Listed = BeforeValidator(as_list)
Files = Annotated[list[UserFile], _Listed]  # Snakemake would take a tuple for one path
Ends = Annotated[list[Column], _Listed, Field(min_length=1, max_length=2)]
Where = Annotated[list[str], BeforeValidator(lambda v: TableOptions(where=v).written_conditions)]


class _File:
    path: UserFile | None = None
    source: SourceName | None = None


class _Origin(_File):
    bundled: Bundled | None = None  # a graph that ships in networkx


class RelatedFile(Section, RelatedOptions, _File):
    """A related network with its own options, or just its path."""

    columns: Ends | None = None
    where: Where | None = None
    kinds: tuple[str, str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self._require_one_of("path", "source")
        return self


class Network(Section, ReadOptions, _Origin):
    """One of three origins, and the options of `read_graph`."""

    columns: Ends | None = None
    where: Where | None = None
    related: Annotated[list[RelatedFile], _Listed] | None = None
    nodes: Files | None = None
    similarity: Files | None = None

    @property
    def related_paths(self) -> list[str]:
        return [file.path for file in self.related or () if file.path]

    @property
    def related_sources(self) -> list[str]:
        return [file.source for file in self.related or () if file.source]

    def reading(self) -> dict[str, Any]:
        """These settings alone, without those that a subclass adds."""
        return self.model_dump(include=set(Network.model_fields))

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self._require_one_of("path", "source", "bundled")
        return self
