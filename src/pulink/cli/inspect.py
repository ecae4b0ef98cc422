"""`pulink inspect`: what a network file holds, and how it was read."""

import json
from typing import Any

import click

from pulink.cli.options import reader_options


@click.command()
@click.argument("file", type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@reader_options
def inspect(file: str, as_json: bool, reading: dict[str, Any]) -> None:
    """Print a network's statistics, and what reading it merged, dropped or ignored."""
    from pulink.io.networks.read import read_graph

    graph = read_graph(file, **reading)

    from pulink.graph.statistics import describe  # after reading, so that a refusal is quick

    figures = describe(graph)
    sides = None if graph.n_left is None else [graph.n_left, graph.n_nodes - graph.n_left]
    if as_json:
        click.echo(json.dumps({**figures, "sides": sides, "notes": graph.notes}, indent=2))
        return
    for name, value in figures.items():
        click.echo(f"{name.replace('_', ' '):<16}{_figure(value)}")
    if sides:
        click.echo(f"{'sides':<16}{sides[0]:,} and {sides[1]:,}")
    if graph.notes:
        click.echo("\n" + "\n".join(graph.notes))


def _figure(value: float | None) -> str:
    if value is None:
        return "undefined"
    return f"{value:,}" if isinstance(value, int) else f"{value:.4f}"
