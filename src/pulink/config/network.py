"""Where a network comes from, and how its file is read."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pulink.config.base import Section, SourceName, UserFile
from pulink.config.reading import Column, ReadOptions, TableOptions, as_list

Bundled = Literal["karate_club", "les_miserables", "florentine_families", "davis_southern_women"]
_Listed = BeforeValidator(as_list)
Files = Annotated[list[UserFile], _Listed]  # Snakemake would take a tuple for one path
Where = Annotated[list[str], BeforeValidator(lambda v: TableOptions(where=v).written_conditions)]


class _Origin:
    path: UserFile | None = None
    source: SourceName | None = None
    bundled: Bundled | None = None  # a graph that ships in networkx


class Network(Section, ReadOptions, _Origin):
    """One of three origins, and the options of `read_graph`."""

    # A config can only name files, and is checked before any of them is read.
    columns: Annotated[list[Column], _Listed, Field(min_length=1, max_length=2)] | None = None
    where: Where | None = None
    nodes: Files | None = None
    similarity: Files | None = None

    def reading(self) -> dict[str, Any]:
        """These settings alone, without those that a subclass adds."""
        return self.model_dump(include=set(Network.model_fields))

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self._require_one_of("path", "source", "bundled")
        return self
