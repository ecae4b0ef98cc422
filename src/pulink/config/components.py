"""From a config entry, `{use: import path, settings: {...}}`, to the object that it describes."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pulink.digest import module_file

Entry = Mapping[str, Any]


def build(entry: Entry, *arguments: Any, **fixed: Any) -> Any:
    return resolve_name(entry["use"])(*arguments, **entry["settings"], **fixed)


def parameters(entry: Entry) -> list[str]:
    return list(inspect.signature(resolve_name(entry["use"])).parameters)


def source_file(entry: Entry) -> Path:
    return module_file(entry["use"]) or Path(inspect.getfile(resolve_name(entry["use"])))
