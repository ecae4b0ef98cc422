"""The ratings from which the workflow makes recommendations."""

from typing import Self

from pydantic import Field, PositiveInt, model_validator

from pulink.config.base import Entries, Section, SourceName, UserFile
from pulink.config.network import Files
from pulink.config.ratings import Column, Role


class RatingsFile(Section):
    """A file with the options of `pulink recommend`."""

    path: UserFile | None = None
    source: SourceName | None = None
    columns: dict[Role, Column] = Field(default_factory=dict)
    nodes: Files = Field(default_factory=list)
    label: Column = None
    top: PositiveInt = 10

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        self._require_one_of("path", "source")
        if (self.columns.get("user") is None) != (self.columns.get("item") is None):
            raise ValueError("columns names only one of user and item; name both")
        return self


class Recommend(Section):
    datasets: Entries[RatingsFile]
