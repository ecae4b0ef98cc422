import os

import pytest
from click.testing import CliRunner

from pulink.cli import main


@pytest.mark.parametrize(
    ("arguments", "refused"),
    [([], True), (["--directory=new/er"], True), (["--cores", "2", "-d", ".."], False)],
)
def test_a_read_only_working_folder_is_refused(tmp_path, monkeypatch, arguments, refused):
    locked, started = tmp_path / "locked", []
    locked.mkdir()
    monkeypatch.chdir(locked)
    monkeypatch.setattr(
        os, "access", lambda path, _: not locked.samefile(path)
    )  # root ignores modes
    monkeypatch.setattr(os, "execv", lambda *command: started.append(command))
    result = CliRunner().invoke(main, ["run", "--demo", *arguments])
    assert ("cannot write" in result.output, not started) == (refused, refused)
