"""What every script does first."""

import sys
from pathlib import Path

from pulink.errors import InputError
from pulink.startup import relax_garbage_collector

relax_garbage_collector()  # on import, since a script's other imports follow this one


def start(snakemake):
    """Send messages to the job's log, where a user's mistake or a full disk shows no traceback."""

    def explain(kind, error, traceback):
        if isinstance(error, InputError | OSError):
            print(f"Error: {error}", file=sys.stderr)
        else:
            sys.__excepthook__(kind, error, traceback)

    sys.stdout = sys.stderr = Path(snakemake.log[0]).open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
    sys.excepthook = explain
    return snakemake.input, snakemake.output, snakemake.params
