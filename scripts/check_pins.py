"""Resolve the pinned packages wherever check_platform.py accepts an install. Installs nothing.

By default this checks the lowest Python. With --all it checks every one, and that all the lower
bounds in pyproject.toml can be installed together.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from check_platform import OLDEST, PLATFORMS, PYTHONS
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
LINUX = "manylinux_" + OLDEST["glibc"].replace(".", "_")
TARGETS = {
    "Linux x86_64": f"x86_64-{LINUX}",
    "Linux aarch64": f"aarch64-{LINUX}",
    "Darwin arm64": "aarch64-apple-darwin",
}


def resolves(what, constraints, python, machine):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--all-extras", "--constraints", "-"]
    command += ["--python-version", f"{python}.0", "--python-platform", TARGETS[machine]]
    from_source = "connection_pool,immutables" if python == "3.14" else "connection_pool"
    command += ["--only-binary", ":all:", "--no-binary", from_source]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST["macOS"]}
    run = subprocess.run(
        command, input=constraints, text=True, stdout=subprocess.DEVNULL, cwd=ROOT, env=variables
    )
    print(f"{what} on Python {python}.0, {machine}: {'FAILED' if run.returncode else 'resolved'}")
    return not run.returncode


def lower_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["peers"])
    return "\n".join(
        f"{need.name}=={bound.version}"
        for need in needs
        for bound in need.specifier
        if bound.operator == ">="
    )


everything = sys.argv[1:] == ["--all"]
pins = (ROOT / "envs" / "constraints.txt").read_text()
pythons = PYTHONS if everything else PYTHONS[:1]
results = [resolves("Pins", pins, python, machine) for python in pythons for machine in PLATFORMS]
if everything:
    results += [resolves("Lower bounds", lower_bounds(), PYTHONS[0], where) for where in PLATFORMS]
sys.exit(not all(results))
