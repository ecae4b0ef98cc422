"""A record of what made a set of results."""

import json
import platform
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from pulink.digest import file_digest

CHECKOUT = Path(__file__).parents[2]


def provenance(config: Mapping[str, Any], data_files: Iterable[str]) -> dict[str, Any]:
    needs = [Requirement(line) for line in metadata.requires("pulink") or []]
    names = ["pulink", *(n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""}))]
    return {
        "seed": config["seed"],
        "commit": _commit(),
        "platform": f"{platform.system()} {platform.machine()}",
        "versions": {"python": platform.python_version()} | {n: metadata.version(n) for n in names},
        "data": {name: file_digest(name) for name in data_files},
        "config": config,
    }


def _commit() -> str | None:
    """The checkout's commit, or the one that pip installed. A plain wheel has none."""
    if (CHECKOUT / ".git").exists() and shutil.which("git"):
        describe = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        return subprocess.run(describe, cwd=CHECKOUT, capture_output=True, text=True).stdout.strip()
    origin = json.loads(metadata.distribution("pulink").read_text("direct_url.json") or "{}")
    return origin.get("vcs_info", {}).get("commit_id")
