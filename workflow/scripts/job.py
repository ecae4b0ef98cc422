"""What every script does first."""

import atexit
import sys
import time
from pathlib import Path

from pulink.errors import explanation
from pulink.startup import relax_garbage_collector

relax_garbage_collector()  # on import, since a script's other imports follow this one


def start(snakemake):
    """Send messages to the job's log, where only pulink's own faults show a traceback."""

    def explain(kind, error, traceback):
        if message := explanation(error):
            print(f"Error: {message}", file=sys.stderr)
        else:
            sys.__excepthook__(kind, error, traceback)

    sys.stdout = sys.stderr = Path(snakemake.log[0]).open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
    sys.excepthook = explain
    atexit.register(lambda: print(f"CPU seconds: {time.process_time():.1f}"))
    return snakemake.input, snakemake.output, snakemake.params


def remove_outdated(snakemake, folder, *patterns):
    """Remove what earlier settings made, and would contradict this job's results."""
    own = {*map(Path, snakemake.input), *map(Path, snakemake.output)}
    for path in {path for pattern in patterns for path in Path(folder).glob(pattern)} - own:
        path.unlink()
