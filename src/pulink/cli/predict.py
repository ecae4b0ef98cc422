"""`pulink predict`: a validated ranking of a network's missing links."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from pulink.cli.listing import listing_options
from pulink.cli.options import (
    FILE,
    cores_option,
    output_option,
    reader_options,
    seed_option,
)
from pulink.startup import import_xgboost_alone


def _share(_: click.Context, __: click.Parameter, text: str | None) -> float | str | None:
    if text is None or text == "estimate":
        return text
    with suppress(ValueError):
        if 0 < float(text) < 1:
            return float(text)
    raise click.BadParameter("give a number between 0 and 1, such as 0.3, or the word estimate")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@output_option
@listing_options
@click.option("--later", type=FILE, help="Links found since, to check the ranking against.")
@click.option("--tested", type=FILE, help="Pairs with a test result, which give probabilities.")
@click.option(
    "--result",
    metavar="COLUMN",
    multiple=True,
    help="The column of --tested that holds the results. Repeat it for several assays.",
)
@click.option(
    "--missing-share",
    callback=_share,
    metavar="S|estimate",
    help="The share of all true links that is missing, which gives probabilities.",
)
@click.option(
    "--horizon",
    metavar="LENGTH",
    help="With --time, the period to forecast: 30d, 2w, 6m, 1y, or a number in the column's unit.",
)
@click.option(
    "--backtest", type=int, metavar="N", help="With --time, test on each of the last N periods."
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the model to this file, for `pulink query`.",
)
@click.option("--graphml", is_flag=True, help="Also write network.graphml, for Cytoscape or Gephi.")
@click.option("--figures", is_flag=True, help="Also write the plots to figures.pdf.")
@seed_option
@cores_option
@reader_options
def predict(
    file: Path,
    output: Path,
    later: Path | None,
    tested: Path | None,
    result: tuple[str, ...],
    missing_share: Any,
    horizon: str | None,
    backtest: int | None,
    save: Path | None,
    graphml: bool,
    figures: bool,
    seed: int,
    cores: int | None,
    listing: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Rank the links that a network lacks, and check how far to trust the ranking."""
    from pulink.io.later import later_links
    from pulink.io.networks.read import read_graph
    from pulink.io.pairs import read_pairs
    from pulink.io.tested import tested_pairs
    from pulink.predictor.model import LinkPredictor
    from pulink.predictor.report.outputs import check_outputs, write_results
    from pulink.predictor.report.summary import check_list
    from pulink.predictor.request import Request
    from pulink.predictor.validation.backtest import check_backtest, checked_horizon
    from pulink.reporting.record import input_files, run_record

    options: dict[str, Any] = {"later": later, "tested": tested, "result": result}
    options |= {
        "missing_share": missing_share,
        "horizon": horizon,
        "backtest": backtest,
        "seed": seed,
    }
    options |= listing | reading | {"graphml": graphml or None, "figures": figures or None}
    folder = check_outputs(output, input_files(file, options), graphml, save, figures)
    graph = read_graph(file, **reading)
    _say(f"Read {graph.n_nodes:,} nodes and {len(graph.edges):,} edges.", *graph.notes)
    check_backtest(graph, checked_horizon(graph, horizon), backtest)
    request = Request(**listing).checked(graph)
    if listing["pairs"]:
        _say(read_pairs(listing["pairs"], graph).describe())
    found = later and later_links(later, graph)
    results = tested and tested_pairs(tested, graph, list(result))
    for notes in (found and found.notes, results and results.notes):
        if notes:
            _say(*notes)
    record = run_record("predict", file, options)

    _say("Training...")
    import_xgboost_alone()
    model = LinkPredictor(
        missing_share=missing_share,
        horizon=horizon,
        random_state=seed,
        n_jobs=cores or -1,
        progress=True,
    ).fit(graph, tested=results)
    _say("Ranking...")
    links = request.links(model)
    _say("Checking the ranking...")
    summary = check_list(model, request, links, found, backtest)
    _say("Writing...")
    write_results(folder, file.name, graph, links, summary | {"run": record}, model.save)
    click.echo("\n".join(["", *summary["verdict"], ""]))
    click.echo(f"Wrote {len(links):,} rows to {click.format_filename(output / 'links.csv')}.")
    click.echo(f"Start with {click.format_filename(output / 'report.html')}")


def _say(*lines: str) -> None:
    click.echo("\n  ".join(lines), err=True)
