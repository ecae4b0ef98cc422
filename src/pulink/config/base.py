"""What every section of the config is built from."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

T = TypeVar("T")


class Section(BaseModel):
    """Settings that refuse unknown keys. Defaults live in config/config.yaml, not here."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    def _require_one_of(self, *keys: str) -> None:
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"give exactly one of {', '.join(keys[:-1])} and {keys[-1]}")


def from_text(value: Any) -> Any:
    """Nested `--config` values arrive as text, and so does YAML's 1e-5."""
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value


def _without_nulls(entries: Any) -> Any:
    """Config files are merged, so null is the way to remove an entry."""
    if not isinstance(entries, dict):
        return entries
    return {name: entry for name, entry in entries.items() if from_text(entry) is not None}


def _distinct(values: list) -> list:
    if len(set(values)) < len(values):
        raise ValueError("lists a value twice; remove the repeat")
    return values


def _plain_name(name: str) -> str:
    if not (name.isascii() and name.replace("_", "").replace("-", "").isalnum()):
        raise ValueError("a name becomes a folder: use only letters, digits, _ and -")
    return name


def _existing_file(path: str) -> str:
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(f"there is no file {file.absolute()}; correct the path")
    return str(file)


def _listed_source(name: str, info: ValidationInfo) -> str:
    if info.context is not None and name not in info.context:
        raise ValueError(f"'{name}' is not in resources/sources.tsv; for your own file, use path")
    return name


Distinct = AfterValidator(_distinct)
Choices = Annotated[list[T], Field(min_length=1), Distinct]  # one or more, without a repeat
Name = Annotated[str, AfterValidator(_plain_name)]
Names = Annotated[list[Name], Distinct]
Entries = Annotated[dict[Name, T], BeforeValidator(_without_nulls)]
UserFile = Annotated[str, AfterValidator(_existing_file)]
SourceName = Annotated[str, AfterValidator(_listed_source)]
Share = Annotated[float, Field(gt=0, lt=1)]
Several = Annotated[int, Field(ge=2)]
