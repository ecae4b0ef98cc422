"""`pulink recommend`: a validated list of items for each user."""

from pathlib import Path

import click

from pulink.cli.options import COUNT, FILE, cores_option, output_option, seed_option, two_columns


@click.command()
@click.argument("file", type=FILE)
@output_option
@click.option(
    "--top", type=COUNT, default=10, metavar="N", show_default=True, help="Items for each user."
)
@click.option(
    "--columns",
    metavar="USER,ITEM",
    callback=two_columns,
    help="The columns of the users and the items: names, or numbers from 1.",
)
@click.option("--rating", metavar="COLUMN", help="The column of ratings. 'none' ignores them.")
@click.option("--time", metavar="COLUMN", help="The column of times. 'none' ignores them.")
@click.option(
    "--nodes",
    metavar="FILE",
    multiple=True,
    help="A table about the items or the users, with their ids first. Repeatable.",
)
@click.option("--label", metavar="COLUMN", help="The column of that table that holds the titles.")
@seed_option
@cores_option
def recommend(
    file: Path,
    output: Path,
    top: int,
    columns: list[str] | None,
    rating: str | None,
    time: str | None,
    nodes: tuple[str, ...],
    label: str | None,
    seed: int,
    cores: int | None,
) -> None:
    """List the items that each user is likeliest to choose next, and test such lists."""
    from pulink.recommender.model import Recommender
    from pulink.recommender.outputs import PAGE, TABLE, write_recommendations

    named = zip(("rating", "time", "user", "item"), [rating, time, *(columns or [])], strict=False)
    roles = {role: _column(text) for role, text in named if text is not None}
    model = Recommender(random_state=seed, n_jobs=cores or -1, progress=True)
    summary = write_recommendations(
        model, file, output, top=top, columns=roles, nodes=nodes, label=label
    )
    size = "Read {users:,} users, {items:,} items and {ratings:,} ratings.".format(**summary)
    click.echo(" ".join([size, *summary["notes"]]), err=True)
    click.echo("\n".join(summary["verdict"]))
    click.echo(f"Wrote {TABLE}, summary.json and {PAGE} to {click.format_filename(output)}")


def _column(text: str) -> str | int | None:
    return None if text.casefold() == "none" else int(text) if text.isdecimal() else text
