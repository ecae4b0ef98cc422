import resource
import subprocess
import sys

import pytest

COMMAND = """
import click
from pulink.cli import main
main.command("say")(lambda: click.echo(b"x" * 5000))
main.command("grow")(lambda: bytearray(2**58))
main()
"""


@pytest.mark.parametrize("flags", [[], ["-u"]])
def test_output_that_a_full_disk_cuts_is_an_error(tmp_path, flags):
    with (tmp_path / "out").open("wb") as file:
        run = subprocess.run(
            [sys.executable, *flags, "-c", COMMAND, "say"],
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert run.returncode == 1 and run.stderr == b"Error: [Errno 27] File too large\n"


def test_a_closed_pipe_ends_the_command_quietly():
    command = [sys.executable, "-c", COMMAND, "say"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


def test_running_out_of_memory_is_one_line():
    run = subprocess.run([sys.executable, "-c", COMMAND, "grow"], capture_output=True, text=True)
    assert run.returncode == 1 and run.stderr.startswith("Error: ran out of memory")
