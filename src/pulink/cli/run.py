"""`pulink run`: the workflow, from wherever the package is installed."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

import click

PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; a checkout has it at the top.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--demo", is_flag=True, help="Run the small demo, which downloads nothing.")
@click.option("--slurm", is_flag=True, help="Submit the jobs to Slurm.")
@click.option("--where", is_flag=True, help="Print the workflow's folder, and stop.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(demo: bool, slurm: bool, where: bool, arguments: tuple[str, ...]) -> None:
    """Regenerate both papers in ./results.

    ARGUMENTS go to Snakemake, as in `pulink run links --cores 2`.
    """
    if where:
        click.echo(PIPELINE)
        return
    folder = _working_folder(arguments)
    if not _is_writable(Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()):
        os.environ["XDG_CACHE_HOME"] = str(folder / ".snakemake" / "cache")  # Snakemake needs one
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile")]
    if slurm:
        command += ["--profile", str(PIPELINE / "profiles" / "slurm")]
    command += _with_config(arguments, PIPELINE / "config" / "demo.yaml") if demo else arguments
    os.execv(sys.executable, command)


def _working_folder(arguments: tuple[str, ...]) -> Path:
    """Snakemake writes to it before it reads the workflow."""
    parser = ArgumentParser(prog="pulink run", add_help=False, allow_abbrev=False)
    parser.add_argument("-d", "--directory", type=Path, default=Path())
    folder = parser.parse_known_args(arguments)[0].directory.absolute()
    if not _is_writable(folder):
        raise click.ClickException(
            f"cannot write the results in {folder}. Run from a folder that you can write to, "
            "or name one with --directory."
        )
    return folder


def _is_writable(folder: Path) -> bool:
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def _with_config(arguments: tuple[str, ...], path: Path) -> list[str]:
    """Snakemake heeds only the last --configfile, so `path` must join the user's, beneath it."""
    words = list(arguments)
    for at, word in reversed(list(enumerate(words))):
        option, _, value = word.partition("=")
        if option in ("--configfile", "--configfiles"):
            return [*words[:at], option, str(path), *filter(None, [value]), *words[at + 1 :]]
    end = words.index("--") if "--" in words else len(words)
    return [*words[:end], "--configfile", str(path), *words[end:]]
