import platform
import runpy
import shutil
from pathlib import Path

import pytest

SCRIPT = str(Path(__file__).parents[2] / "scripts" / "check_platform.py")
OLDEST = {
    "python_version": "3.11.0",
    "system": "Linux",
    "machine": "x86_64",
    "libc_ver": ("glibc", "2.28"),
}
MAC = {"system": "Darwin", "machine": "arm64", "libc_ver": ("", "")}


@pytest.fixture
def refusal(monkeypatch):
    def run(facts):
        for name, value in (OLDEST | facts).items():
            monkeypatch.setattr(platform, name, lambda value=value: value)
        monkeypatch.setattr(shutil, "which", lambda _: None)
        with pytest.raises(SystemExit) as end:
            runpy.run_path(SCRIPT, run_name="__main__")
        return end.value.code

    return run


@pytest.mark.parametrize("facts", [{}, MAC | {"mac_ver": ("14",)}, MAC | {"mac_ver": ("26.1.2",)}])
def test_the_oldest_platforms_are_accepted(refusal, facts):
    assert refusal(facts) is None


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"python_version": "3.9.2"}, "is CPython 3.9.2"),
        ({"python_version": "3.14.1"}, "is CPython 3.14.1"),
        ({"python_version": "3.14.2"}, "needs a C compiler"),
        ({"python_implementation": "PyPy"}, "is PyPy 3.11"),
        ({"system": "Windows"}, "This is Windows"),
        ({"machine": "armv7l"}, "This is Linux armv7l"),
        ({"libc_ver": ("", "")}, "without glibc"),
        ({"libc_ver": ("glibc", "2.9")}, "glibc 2.28 or later"),
        (MAC | {"mac_ver": ("13.6.1",)}, "with macOS 13.6.1"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(refusal, facts, message):
    assert message in refusal(facts)
