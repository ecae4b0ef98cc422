"""What every section of the config is built from."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field


class Section(BaseModel):
    """Settings that refuse unknown keys. Defaults live in config/config.yaml, not here."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def _distinct(values: list) -> list:
    if len(set(values)) < len(values):
        raise ValueError("lists a value twice; remove the repeat")
    return values


def _plain_name(name: str) -> str:
    if not (name.isascii() and name.replace("_", "").replace("-", "").isalnum()):
        raise ValueError("a name becomes a folder: use only letters, digits, _ and -")
    return name


Distinct = AfterValidator(_distinct)
Name = Annotated[str, AfterValidator(_plain_name)]
Share = Annotated[float, Field(gt=0, lt=1)]
