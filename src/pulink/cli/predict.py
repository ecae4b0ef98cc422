"""`pulink predict`: a validated ranking of a network's missing links."""

from pathlib import Path
from typing import Any

import click

from pulink.cli.options import reader_options

_COUNT = click.IntRange(min=1)


@click.command()
@click.argument("file", type=click.Path())
@click.option(
    "-o", "--output", type=click.Path(file_okay=False), required=True, help="Folder for results."
)
@click.option("--top", type=_COUNT, metavar="N", help="List the N best links.  [default: 1000]")
@click.option("--per-node", type=_COUNT, metavar="K", help="List each node's K best links.")
@click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False),
    help="Score the pairs in this file instead.",
)
@click.option(
    "--missing-share",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="SHARE",
    help="The share of all true links that is missing, if you know it.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="S", show_default=True)
@click.option("--cores", type=_COUNT, metavar="N", help="Threads to use.  [default: all]")
@reader_options
def predict(
    file: str,
    output: str,
    top: int | None,
    per_node: int | None,
    pairs: str | None,
    missing_share: float | None,
    seed: int,
    cores: int | None,
    reading: dict[str, Any],
) -> None:
    """Rank the links that a network lacks, and check the ranking on hidden edges."""
    if pairs is not None and (top or per_node):
        raise click.UsageError("--pairs lists every pair asked for; drop --top and --per-node")

    from pulink.io.networks.read import read_graph

    graph = read_graph(file, **reading)
    size = f"Read {graph.n_nodes:,} nodes and {len(graph.edges):,} edges."
    click.echo(" ".join([size, *graph.notes]), err=True)

    from pulink.predictor.model import LinkPredictor  # after reading, so that a refusal is quick
    from pulink.predictor.outputs import FILES, check_folder, write_predictions

    check_folder(output, [file] if pairs is None else [file, pairs])
    model = LinkPredictor(
        missing_share=missing_share, random_state=seed, n_jobs=cores or -1, progress=True
    )
    summary = write_predictions(
        model, graph, output, name=Path(file).name, top=top, per_node=per_node, pairs=pairs
    )
    click.echo("\n".join(summary["verdict"]))
    click.echo(f"Wrote {', '.join(FILES)} to {click.format_filename(output)}")
