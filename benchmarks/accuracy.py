"""Measure LinkPredictor's accuracy, calibration and scale, as tables in docs/generated/.

    python benchmarks/accuracy.py DATA [accuracy] [missing] [scale]

DATA holds `mirror/`, with the files of resources/sources.tsv, and optionally `networks/`, with
further network files. Everything runs on one thread.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import networkx as nx
import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from pulink import Graph, LinkPredictor, read_graph
from pulink.graph.baselines import classical_scores
from pulink.reporting.tables import summarise, write_table

GENERATED = Path(__file__).parents[1] / "docs" / "generated"
SEEDS = range(3)
SMALL_SEEDS = range(10)  # for networks of under 2,000 edges
FILES = {
    "DrugBank": "drug_drug.txt",
    "DrugBank_DDI": "DrugBank_DDI.edgelist",
    "CTD_DDA": "CTD_DDA.edgelist",
    "STRING_PPI": "STRING_PPI.edgelist",
    "Cora": "cora.cites",
}
SIZES = {  # nodes, and the edges that each brings
    "generated, a tenth": (10_000, 10),
    "generated": (100_000, 10),
    "generated, at the limit": (1_000_000, 5),
}
# A child inherits its parent's peak memory, so a small process starts the command.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print([usage.ru_utime + usage.ru_stime, usage.ru_maxrss])
"""


def hide(graph: Graph, share: float, rng: np.random.Generator) -> tuple[Graph, np.ndarray]:
    hidden, kept = np.split(rng.permutation(graph.edges), [round(share * len(graph.edges))])
    return graph.with_edges(kept), hidden


def accuracy_runs(name: str, graph: Graph) -> Iterator[dict]:
    for seed in SEEDS if len(graph.edges) >= 2000 else SMALL_SEEDS:
        rng = np.random.default_rng(seed)
        if name == "DrugBank":  # a third of all pairs is tested; 30% of the other edges is hidden
            training, edges = hide(graph, 1 / 3, rng)
            seen, count = hide(training, 0.3, rng)[0], graph.pairs.n_open // 3
        else:
            seen, edges = hide(graph, 0.15 if name == "Cora" else 0.2, rng)
            count = len(edges)
        pairs = np.concatenate([edges, graph.pairs.sample(count, rng)])
        linked = np.arange(len(pairs)) < len(edges)
        ours = LinkPredictor(random_state=seed).fit(seen).score_pairs(pairs)
        for method, scores in {"pulink": ours, **classical_scores(seen, pairs)}.items():
            yield {
                "network": name,
                "method": method,
                "ROC AUC": roc_auc_score(linked, scores),
                "AP": average_precision_score(linked, scores),
            }


def accuracy(data: Path) -> tuple[pd.DataFrame, str]:
    others = sorted(path for path in data.glob("networks/*") if path.name != "expected.tsv")
    paths = {name: data / "mirror" / file for name, file in FILES.items()}
    paths |= {path.name: path for path in others}
    graphs = {name: read_graph(path) for name, path in paths.items()}
    graphs["Karate"] = read_graph(nx.karate_club_graph())
    runs = pd.DataFrame(run for item in graphs.items() for run in accuracy_runs(*item))
    means = summarise(runs, ["network", "method"], ["ROC AUC", "AP"]).set_index("network")
    ours = means.pop("method") == "pulink"
    best = means[~ours].groupby("network")[["ROC AUC", "AP"]].max().add_prefix("best classical ")
    return means[ours].join(best).reset_index(), (
        f"Mean and deviation over {len(SEEDS)} random splits, or {len(SMALL_SEEDS)} under 2,000 "
        "edges. DrugBank follows the paper: a third of all pairs is tested, and 30% of the other "
        "edges is hidden. Elsewhere 20% of the edges (Cora: 15%) are tested against as many "
        "non-edges. AP is average precision. The best of five classical scores is chosen on the "
        "test pairs, for each metric."
    )


def missing_run(graph: Graph, share: float, seed: int) -> dict:
    seen, hidden = hide(graph, share, np.random.default_rng(seed))
    model = LinkPredictor(random_state=seed).fit(seen)
    links = model.rank_links(top=500_000)
    u, v = (pd.Index(graph.ids).get_indexer(links[end]) for end in ("source", "target"))
    linked, chance = graph.adjacency[u, v], links["probability"].to_numpy()
    estimate, interval, at_most, _ = model.missing_
    return {
        "hidden": f"{share:.0%}",
        "seed": seed,
        "truth": f"{len(hidden):,}",
        "estimate": "declined" if estimate is None else f"{estimate:,}",
        "error": "" if estimate is None else f"{estimate / len(hidden) - 1:+.1%}",
        "interval": "{:,} to {:,}".format(*interval) if interval else f"at most {at_most:,}",
        "calibration error": calibration_error(linked, chance),
        "top 1,000: predicted": float(chance[:1000].mean()),
        "top 1,000: links": float(linked[:1000].mean()),
    }


def calibration_error(linked: np.ndarray, chance: np.ndarray) -> float:
    gaps = np.bincount((chance * 10).astype(int), chance - linked)
    return np.abs(gaps).sum() / len(linked)


def missing(data: Path) -> tuple[pd.DataFrame, str]:
    runs = [
        {"network": name, **missing_run(read_graph(data / "mirror" / FILES[name]), share, seed)}
        for name, seeds in {"DrugBank": SEEDS, "Cora": [0], "CTD_DDA": [0]}.items()
        for share in (0.1, 0.3, 0.5)
        for seed in seeds
    ]
    return pd.DataFrame(runs), (
        "Edges hidden at random, and the model's estimate of their number. Calibration error is "
        "the mean gap between probability and truth over 10 equal-width bins, on the 500,000 best "
        "pairs (DrugBank: all). Where the estimate declines, probabilities assume a cautious share."
    )


def scale_run(name: str, file: Path, folder: Path) -> dict:
    command = [Path(sys.executable).with_name("pulink"), "predict", file, "-o", folder, "--cores=1"]
    measured = [sys.executable, "-c", MEASURE, *command]
    seconds, peak_kb = json.loads(subprocess.check_output(measured))
    summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    validation = summary["validation"]
    return {
        "network": name,
        "nodes": f"{summary['nodes']:,}",
        "edges": f"{summary['edges']:,}",
        "CPU seconds": round(seconds),
        "peak MB": f"{peak_kb // 1024:,}",
        "candidates": f"{validation['candidates']:,}",
        "hidden edges among them": f"{validation['candidate_recall']:.0%}",
        "AP": validation["pulink"]["average_precision"],
        "best classical AP": validation["best_classical"]["average_precision"],
    }


def scale(data: Path) -> tuple[pd.DataFrame, str]:
    with TemporaryDirectory() as scratch:
        files = {name: data / "mirror" / FILES[name] for name in ("Cora", "DrugBank", "STRING_PPI")}
        for name, (nodes, edges_each) in SIZES.items():
            files[name] = Path(scratch, f"{nodes}.txt")
            graph = nx.powerlaw_cluster_graph(nodes, edges_each, 0.5, seed=0)
            nx.write_edgelist(graph, files[name], data=False)
        runs = [scale_run(name, file, Path(scratch)) for name, file in files.items()]
    return pd.DataFrame(runs), (
        "A whole run of pulink predict on one core, with compiled kernels: reading, validation, "
        "ranking and report. AP is the validation's average precision among all candidates. The "
        "generated graphs follow Holme and Kim's model."
    )


PARTS = {part.__name__: part for part in (accuracy, missing, scale)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        table, caption = PARTS[name](data)
        write_table(table, [GENERATED / f"predictor-{name}.md"], caption)


if __name__ == "__main__":
    main()
