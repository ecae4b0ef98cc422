"""The ratings from which the workflow makes recommendations."""

from typing import Any, Self

from pydantic import Field, PositiveInt, model_validator

from pulink.config.base import Entries, Section, SourceName, UserFile
from pulink.config.network import Files, Where
from pulink.config.ratings import Column, Role
from pulink.config.reading import TableOptions

LISTING = {"top", "history", "exclude", "rank_by"}


class RatingsFile(Section, TableOptions):
    """A file with the options of `pulink recommend`."""

    path: UserFile | None = None
    source: SourceName | None = None
    columns: dict[Role, Column] = Field(default_factory=dict)
    where: Where | None = None
    nodes: Files = Field(default_factory=list)
    label: Column | list[Column] = None
    features: Column | list[Column] = None
    top: PositiveInt = 10
    history: UserFile | None = None
    exclude: UserFile | None = None
    rank_by: str | None = None

    def reading(self) -> dict[str, Any]:
        """The keywords of `Recommender.fit`."""
        return self.model_dump(exclude={"path", "source", *LISTING})

    def listing(self) -> dict[str, Any]:
        """The keywords of `Recommender.recommend`."""
        return self.model_dump(include=LISTING)

    def side_files(self) -> list[str]:
        return [file for file in (*self.nodes, self.history, self.exclude) if file]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        self._require_one_of("path", "source")
        if (self.columns.get("user") is None) != (self.columns.get("item") is None):
            raise ValueError("columns names only one of user and item; name both")
        return self


class Recommend(Section):
    datasets: Entries[RatingsFile]
