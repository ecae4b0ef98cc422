"""`pulink inspect`: what a network file holds, and how it was read."""

import json
from typing import Any

import click

from pulink.cli.options import reader_options
from pulink.config.reading import ReadOptions


@click.command()
@click.argument("file", type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@reader_options
def inspect(file: str, as_json: bool, reading: dict[str, Any]) -> None:
    """Print a network's statistics, its first links, and how its files were read."""
    from pulink.io.networks.read import read_network
    from pulink.io.related.join import connections

    graph, links = read_network(file, options := ReadOptions(**reading))
    first, related = links.first_links(options), connections(graph)

    from pulink.graph.statistics import describe  # after reading, so that a refusal is quick

    figures = describe(graph)
    sides = None if graph.n_left is None else [graph.n_left, graph.n_nodes - graph.n_left]
    counts = {
        "non_links": len(graph.non_links),
        "events": len(graph.events.edge) if graph.events else 0,
    }
    if as_json:
        more = {"sides": sides, **counts, "first_links": first, "related": related}
        click.echo(json.dumps(figures | more | {"notes": graph.notes}, indent=2))
        return
    for name, value in (figures | {name: count for name, count in counts.items() if count}).items():
        click.echo(f"{name.replace('_', ' '):<16}{_figure(value)}")
    if sides:
        click.echo(f"{'sides':<16}{sides[0]:,} and {sides[1]:,}")
    click.echo("\nFirst links, as read:")
    for source, target, *data in (link.items() for link in first):
        details = ", ".join(f"{key} {value}" for key, value in data)
        arrow = "->" if graph.directed else "--"
        click.echo(f"  {source[1]} {arrow} {target[1]}" + (f"  ({details})" if data else ""))
    if related:
        click.echo("\nRelated networks, and how many of their nodes another network has too:")
    for network in related:
        ends = zip(*(network[key] for key in ("ends", "examples", "shared", "nodes")), strict=True)
        between = " to ".join("{} like {} ({:,} of {:,})".format(*end) for end in ends)
        click.echo(f"  {network['name']}: {network['links']:,} links, {between}")
    if graph.notes:
        click.echo("\n" + "\n".join(graph.notes))


def _figure(value: float | None) -> str:
    if value is None:
        return "undefined"
    return f"{value:,}" if isinstance(value, int) else f"{value:.4f}"
