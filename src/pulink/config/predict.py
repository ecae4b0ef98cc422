"""The networks whose missing links the workflow ranks."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    StrictInt,
    StrictStr,
    model_validator,
)

from pulink.config.base import Entries, Section, Share, UserFile
from pulink.config.listing import OPTIONS, check_listing
from pulink.config.network import Network
from pulink.config.reading import RelatedOptions

Ids = Annotated[
    tuple[StrictStr | StrictInt, ...],
    BeforeValidator(lambda given: given if isinstance(given, list) else [given]),
]
_SWITCHES = ("incoming", "repeats", "doubtful")  # the command has no --no- form of these
_FILES = ("nodes", "similarity", "pairs", "later", "tested")


class RankedNetwork(Network):
    """A network with the options of `pulink predict`."""

    top: PositiveInt | None = None
    for_: Ids | None = Field(None, alias="for")
    per_node: PositiveInt | None = None
    side: str | int | None = None
    pairs: UserFile | None = None
    cap: PositiveInt | None = None
    incoming: bool | None = None
    rank_by: str | None = None
    repeats: bool | None = None
    doubtful: bool | None = None
    later: UserFile | None = None
    tested: UserFile | None = None
    result: Ids | None = None
    missing_share: Share | Literal["estimate"] | None = None
    horizon: str | PositiveInt | PositiveFloat | None = None
    backtest: PositiveInt | None = None
    save: bool = False
    graphml: bool = False
    jobs: PositiveInt = 1  # that share the scoring for `per_node` or `pairs`

    @model_validator(mode="after")
    def _one_listing(self) -> Self:
        check_listing(vars(self), lambda name: name.removesuffix("_"))
        if self.jobs > 1 and not (self.pairs or self.per_node):
            raise ValueError("jobs share the scoring for per_node or pairs; give one of those")
        return self

    @property
    def listing(self) -> dict[str, Any]:
        return self.model_dump(include=set(OPTIONS))

    @property
    def options(self) -> dict[str, Any]:
        """The options of the command that gives the same results."""
        options = self.model_dump(exclude={"path", "source", "bundled", "save", "graphml", "jobs"})
        options |= {key: options[key] or None for key in _SWITCHES}
        for key in filter(options.get, _FILES):
            files = options[key]
            options[key] = Path(files) if isinstance(files, str) else [*map(Path, files)]
        options["related"] = [
            RelatedOptions.of(file).given() | {"path": Path(str(file.path or file.source))}
            for file in self.related or ()
        ]
        return options


class Predict(Section):
    networks: Entries[RankedNetwork]
