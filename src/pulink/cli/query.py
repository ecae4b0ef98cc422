"""`pulink query`: answers from a saved model, without fitting again."""

from pathlib import Path
from typing import Any

import click

from pulink.cli.options import FILE, cores_option, listing_options


@click.command()
@click.argument("file", type=FILE)
@listing_options
@cores_option
def query(file: Path, listing: dict[str, Any], cores: int | None) -> None:
    """Print links as CSV from a model that `predict --save` wrote."""
    from pulink.predictor.model import LinkPredictor
    from pulink.predictor.request import Request
    from pulink.reporting.spreadsheets import csv_text

    model = LinkPredictor.load(file).set_params(n_jobs=cores or -1, progress=True)
    click.echo(csv_text(Request(**listing).links(model)).encode(), nl=False)
