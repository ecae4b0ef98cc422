import platform
import runpy
from pathlib import Path

import pytest

SCRIPT = str(Path(__file__).parents[2] / "scripts" / "check_platform.py")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("python_version_tuple", ("3", "9", "2"), "needs Python 3.11 .* is 3.9"),
        ("system", "Windows", "This is Windows"),
        ("machine", "armv7l", "This is .* armv7l"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(monkeypatch, name, value, message):
    runpy.run_path(SCRIPT)
    monkeypatch.setattr(platform, name, lambda: value)
    with pytest.raises(SystemExit, match=message):
        runpy.run_path(SCRIPT)
