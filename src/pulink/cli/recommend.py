"""`pulink recommend`: a validated list of items for each user."""

from pathlib import Path
from typing import Any

import click

from pulink.cli.options import (
    COUNT,
    FILE,
    cores_option,
    options_of,
    output_option,
    seed_option,
    two_columns,
)
from pulink.config.reading import TableOptions

history_option = click.option(
    "--history",
    type=FILE,
    help="Further rows of new or known users. Only they get lists, and nothing is fitted to them.",
)
exclude_option = click.option(
    "--exclude",
    type=FILE,
    help="Leave out these items, one a line; or these pairs of user and item.",
)


@click.command()
@click.argument("file", type=FILE)
@output_option
@click.option(
    "--top", type=COUNT, default=10, metavar="N", show_default=True, help="Items for each user."
)
@click.option(
    "--for", "users", metavar="ID", multiple=True, help="List only for this user. Repeatable."
)
@history_option
@exclude_option
@click.option(
    "--rank-by", metavar="NAME", help="List by this simple method, such as recent_popularity."
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the model to this file, for `pulink query`.",
)
@click.option(
    "--columns",
    metavar="USER,ITEM",
    callback=two_columns,
    help="The columns of the users and the items: names, or numbers from 1.",
)
@click.option("--rating", metavar="COLUMN", help="The column of ratings. 'none' ignores them.")
@click.option("--time", metavar="COLUMN", help="The column of times. 'none' ignores them.")
@options_of(TableOptions, "table")
@click.option(
    "--nodes",
    metavar="FILE",
    multiple=True,
    help="A table about the items or the users, with their ids first. Repeatable.",
)
@click.option(
    "--label", metavar="COLUMN", multiple=True, help="A table's column of titles. Repeatable."
)
@click.option(
    "--features", metavar="A,B", multiple=True, help="The tables' columns to learn from, or 'none'."
)
@seed_option
@cores_option
def recommend(
    file: Path, output: Path, save: Path | None, seed: int, cores: int | None, **options: Any
) -> None:
    """List the items that each user is likeliest to choose next, and test such lists."""
    from pulink.recommender.model import Recommender
    from pulink.recommender.outputs import PAGE, TABLE, write_recommendations

    texts = [options["rating"], options["time"], *(options["columns"] or [])]
    named = zip(("rating", "time", "user", "item"), texts, strict=False)
    reading = options["table"] | {
        "columns": {role: _column(text) for role, text in named if text is not None},
        "nodes": options["nodes"],
        "label": options["label"],
        "features": [name.strip() for text in options["features"] for name in text.split(",")]
        or None,
    }
    listing = {
        name: options[name] or None for name in ("top", "users", "history", "exclude", "rank_by")
    }
    model = Recommender(random_state=seed, n_jobs=cores or -1, progress=True)
    summary = write_recommendations(model, file, output, reading, listing, save)
    size = "Read {users:,} users, {items:,} items and {ratings:,} ratings.".format(**summary)
    click.echo("\n".join([size, *summary["notes"]]), err=True)
    click.echo("\n".join(summary["verdict"]))
    click.echo(f"Wrote {TABLE}, summary.json and {PAGE} to {click.format_filename(output)}")


def query_recommender(
    file: Path,
    listing: dict[str, Any],
    history: Path | None,
    exclude: Path | None,
    cores: int | None,
) -> str:
    """What `pulink query` prints for a saved recommender, given its `listing_options`."""
    from pulink.recommender.model import Recommender
    from pulink.recommender.outputs import require_rows
    from pulink.recommender.reading import noting
    from pulink.reporting.spreadsheets import csv_text

    for name in sorted(listing.keys() - {"top", "for_", "rank_by"}):
        if listing[name]:
            raise click.UsageError(
                f"--{name.replace('_', '-')} is for networks. {file.name} holds a recommender, "
                "which takes --for, --top, --history, --exclude and --rank-by"
            )
    with noting() as notes:
        model = Recommender.load(file, n_jobs=cores or -1, progress=True)
        table = model.recommend(
            listing["top"] or 10,
            listing["for_"] or None,
            history=history,
            exclude=exclude,
            rank_by=listing["rank_by"],
        )
    for note in notes:
        click.echo(note, err=True)
    require_rows(table)
    return csv_text(table, model.graph_.ids)


def _column(text: str) -> str | int | None:
    return None if text.casefold() == "none" else int(text) if text.isdecimal() else text
