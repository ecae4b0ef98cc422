"""Refuse a Python or platform that the pinned packages have no builds for. Runs on Python 3.6+."""

import platform
import re
import shutil
import sys
import sysconfig

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
EXCLUDED = "3.14.1"  # by networkx
PLATFORMS = ["Linux x86_64", "Linux aarch64", "Darwin arm64"]
OLDEST = {"glibc": "2.28", "macOS": "14.0"}  # that torch has builds for


def python_fault():
    version, kind = platform.python_version(), platform.python_implementation()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        kind = f"free-threaded {kind}"
    minor = version.rpartition(".")[0]
    other = f"make demo PYTHON=python{PYTHONS[0]}"
    if kind != "CPython" or minor not in PYTHONS or version == EXCLUDED:
        return (
            f"pulink needs Python {PYTHONS[0]} to {PYTHONS[-1]}, other than {EXCLUDED}, and "
            f"{sys.executable} is {kind} {version}. Name another: {other}"
        )
    if minor == "3.14" and not shutil.which("cc"):
        return (
            "On Python 3.14, Snakemake's immutables is built from source, which needs a C "
            f"compiler. Install one, or name another Python: {other}"
        )
    return None


def platform_fault():
    machine = f"{platform.system()} {platform.machine()}"
    on_mac = platform.system() == "Darwin"
    name, version = ("macOS", platform.mac_ver()[0]) if on_mac else platform.libc_ver()
    if machine in PLATFORMS and name in OLDEST and numbers(version) >= numbers(OLDEST[name]):
        return None
    found = f"with {name} {version}" if name in OLDEST else "without glibc"
    return (
        f"pulink needs Linux with glibc {OLDEST['glibc']} or later on x86_64 or aarch64, or macOS "
        f"{OLDEST['macOS']} or later on Apple silicon. This is {machine} {found}. "
        "On Windows, use WSL; on an older Linux, a container."
    )


def numbers(version):
    return [int(number) for number in re.findall(r"\d+", f"{version}.0")[:2]]


if __name__ == "__main__":
    sys.exit(python_fault() or platform_fault())
