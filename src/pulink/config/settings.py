"""The whole config, and the message for one that is wrong."""

from collections.abc import Container, Mapping
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import NonNegativeInt, ValidationError

from pulink.config.base import Section
from pulink.config.links import Links
from pulink.config.predict import Predict
from pulink.config.ratings import Ratings
from pulink.config.recommend import Recommend
from pulink.config.study import Study
from pulink.errors import InputError


class Settings(Section):
    seed: NonNegativeInt
    mirror: str | None
    demo: bool = False
    protocol: Literal["published", "leak_free"] | None = None  # short for `links.protocols`
    ratings: Ratings
    links: Links
    study: Study
    predict: Predict
    recommend: Recommend


def load_settings(config: Mapping[str, Any], sources: Container[str]) -> Settings:
    """Check `config`. `sources` holds the names of the files that can be fetched."""
    if config.get("protocol"):
        config = {**config, "links": {**config["links"], "protocols": [config["protocol"]]}}
    try:
        return Settings.model_validate(config, context=sources)
    except ValidationError as error:
        faults = "\n".join(f"  {_explain(fault)}" for fault in error.errors())
        raise InputError(
            f"the config needs mending (config/README.md lists every key):\n{faults}"
        ) from None


def _explain(fault: Mapping[str, Any]) -> str:
    where = ".".join(str(part) for part in fault["loc"] if part != "[key]")
    if fault["type"] == "extra_forbidden":
        return f"{where}: unknown key. {_suggest(fault['loc'])}"
    if fault["type"] == "missing":
        return f"{where}: this key is needed; add it"
    if fault["type"] == "value_error":
        return f"{where}: {fault['ctx']['error']}"
    return f"{where}: {fault['msg']}, not {fault['input']!r}"


def _suggest(location: tuple[Any, ...]) -> str:
    """The keys that the section at `location` does take."""
    schema = Settings.model_json_schema()

    def resolve(node: dict[str, Any]) -> dict[str, Any]:
        node = node.get("anyOf", [node])[0]
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    node = schema
    for part in location[:-1]:
        named = node.get("properties", {}).get(part)
        node = resolve(named or node.get("additionalProperties") or node["items"])
    keys = list(node["properties"])
    if close := get_close_matches(str(location[-1]), keys, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Remove it, or use one of: {', '.join(keys)}"
