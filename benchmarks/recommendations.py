"""The recommender's NDCG at 10 on MovieTweetings at five dates, beside the tuned simple methods.

Run `python -m benchmarks.recommendations [--mirror FOLDER]`. The study has only the last date.
"""

import argparse

import numpy as np
import pandas as pd

from benchmarks.worker import ROOT, WORK
from pulink import Recommender, read_ratings
from pulink.evaluation.holdouts import Holdout, hide_future
from pulink.evaluation.ndcg import DEPTH, list_hits, normalised_gain
from pulink.fetch import fetch, read_sources
from pulink.recommender.baselines import CLOCK_HALF_LIVES, baselines_for
from pulink.recommender.clock import Clock
from pulink.recommender.histories import Histories, as_nodes, ratings_graph
from pulink.recommender.lists import SimpleScore

FILE = "movietweetings_ratings.dat"
CUTS = (0.5, 0.6, 0.7, 0.8, 0.9)  # as shares of the ratings; each is tested on the next tenth


def measure(holdout: Holdout) -> dict[str, float]:
    """`hindsight` is recent popularity with the half-life that did best on the test itself."""
    graph, hidden = holdout.observed, holdout.warm
    users, known = np.unique(hidden[:, 0]), Histories.of(graph, 0)

    def gain(lists: np.ndarray) -> float:
        return normalised_gain(list_hits(hidden, lists), hidden).mean()

    rivals = {name: kind(by_date=True) for name, kind in baselines_for(graph).items()}
    methods = {"pulink": Recommender(), **rivals}
    gains = {name: gain(one.fit(graph).best_pairs(users, DEPTH)) for name, one in methods.items()}
    tested, clock = known.take(users), Clock(known)
    recent = (SimpleScore(clock.recent_counts(life)) for life in CLOCK_HALF_LIVES)
    hindsight = max(gain(as_nodes(graph, tested, one.best_items(tested, DEPTH))) for one in recent)
    return gains | {
        "ratio": gains["pulink"] / max(gains[name] for name in rivals),
        "hindsight": hindsight,
        "ratio_to_hindsight": gains["pulink"] / hindsight,
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.recommendations", description=__doc__)
    parser.add_argument("--mirror", help="a folder or URL that holds the data sets by name")
    source = read_sources(ROOT / "resources" / "sources.tsv")[FILE]
    fetch(source, WORK / "downloads", parser.parse_args().mirror)
    graph = ratings_graph(read_ratings(WORK / "downloads" / FILE))
    table = pd.DataFrame({f"{c:.0%}": measure(hide_future(graph, c, c + 0.1)) for c in CUTS})
    print(table.assign(mean=table.mean(axis=1)).round(4).to_string())


if __name__ == "__main__":
    main()
