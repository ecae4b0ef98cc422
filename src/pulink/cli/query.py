"""`pulink query`: answers from a saved model, without fitting again."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from pulink.cli.listing import listing_options
from pulink.cli.options import FILE, cores_option
from pulink.errors import RefitWarning


@click.command()
@click.argument("file", type=FILE)
@listing_options
@cores_option
def query(file: Path, listing: dict[str, Any], cores: int | None) -> None:
    """Print links as CSV from a model that `predict --save` wrote."""
    from pulink.predictor.model import LinkPredictor
    from pulink.predictor.request import Request
    from pulink.reporting.spreadsheets import csv_text

    with _telling_of_refit():
        model = LinkPredictor.load(file, n_jobs=cores or -1, progress=True)
    click.echo(csv_text(Request(**listing).links(model), model.graph_.ids).encode(), nl=False)


@contextmanager
def _telling_of_refit() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=RefitWarning):
        warnings.showwarning = lambda message, *_: click.echo(message, err=True)  # type: ignore
        yield
