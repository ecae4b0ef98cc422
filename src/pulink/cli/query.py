"""`pulink query`: answers from a saved model, without fitting again."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from pulink.cli.listing import listing_options
from pulink.cli.options import FILE, cores_option
from pulink.cli.recommend import exclude_option, history_option, query_recommender
from pulink.errors import RefitWarning


@click.command()
@click.argument("file", type=FILE)
@listing_options
@history_option
@exclude_option
@cores_option
def query(
    file: Path,
    listing: dict[str, Any],
    history: Path | None,
    exclude: Path | None,
    cores: int | None,
) -> None:
    """Print links or recommendations as CSV, from a model that `--save` wrote."""
    from pulink.archive import saved_estimator

    if saved_estimator(file) == "Recommender":
        text = query_recommender(file, listing, history, exclude, cores)
    elif history or exclude:
        raise click.UsageError(
            f"--history and --exclude are for recommenders, and {file.name} holds a network"
        )
    else:
        text = _query_network(file, listing, cores)
    click.echo(text.encode(), nl=False)


def _query_network(file: Path, listing: dict[str, Any], cores: int | None) -> str:
    from pulink.predictor.model import LinkPredictor
    from pulink.predictor.request import Request
    from pulink.reporting.spreadsheets import csv_text

    with _telling_of_refit():
        model = LinkPredictor.load(file, n_jobs=cores or -1, progress=True)
    return csv_text(Request(**listing).links(model), model.graph_.ids)


@contextmanager
def _telling_of_refit() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=RefitWarning):
        warnings.showwarning = lambda message, *_: click.echo(message, err=True)
        yield
