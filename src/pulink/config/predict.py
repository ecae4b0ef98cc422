"""The networks whose missing links the workflow ranks."""

from typing import Self

from pydantic import PositiveInt, model_validator

from pulink.config.base import Entries, Section, Share, UserFile
from pulink.config.network import Network


class RankedNetwork(Network):
    """A network with the options of `pulink predict`."""

    top: PositiveInt | None = None
    per_node: PositiveInt | None = None
    pairs: UserFile | None = None
    missing_share: Share | None = None

    @model_validator(mode="after")
    def _one_listing(self) -> Self:
        if self.pairs is not None and (self.top or self.per_node):
            raise ValueError("pairs lists every pair asked for; remove top and per_node")
        return self


class Predict(Section):
    networks: Entries[RankedNetwork]
