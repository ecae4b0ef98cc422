"""Refuse a Python or platform that the pinned packages have no builds for. Runs on Python 3.6+."""

import platform
import sys

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = ["Linux x86_64", "Linux aarch64", "Darwin arm64"]

version = ".".join(platform.python_version_tuple()[:2])
if version not in PYTHONS:
    sys.exit(
        f"pulink needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and {sys.executable} is {version}. "
        f"Name another: make demo PYTHON=python{PYTHONS[0]}"
    )

machine = f"{platform.system()} {platform.machine()}"
if platform.system() == "Linux" and platform.libc_ver()[0] != "glibc":
    machine += " without glibc"
if machine not in PLATFORMS:
    sys.exit(
        "pulink needs Linux with glibc on x86_64 or aarch64, or a Mac with Apple silicon. "
        f"This is {machine}. On Windows, use WSL."
    )
