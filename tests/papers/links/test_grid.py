from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

from pulink import read_graph
from pulink.config.links import Links
from pulink.evaluation.holdouts import hide_share
from pulink.graph.baselines import classical_scores
from pulink.papers.links import later
from pulink.papers.links.changes import changed_settings
from pulink.papers.links.grid import PARTS, focus_cell, paper_cells, part_cells
from pulink.papers.links.tables import write_labelled
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Judge

CONFIG = Path(__file__).parents[3] / "config" / "config.yaml"


class OwnNetwork:
    def __init__(self, embedding, random_state): ...


def links(override="{}"):
    config = yaml.safe_load(CONFIG.read_text())["links"]
    update_config(config, yaml.safe_load(override))
    return Links(**config)


def test_each_part_holds_exactly_the_cells_that_it_shows():
    grid = links(f"methods: {{own: {{use: {__name__}.OwnNetwork}}}}")
    cells = pd.DataFrame([cell for name in grid.networks for cell in paper_cells(grid, name)])
    focus = {**grid.focus.model_dump(), "dimension": 64, "pollution": "0.25"}
    views = Views(cells, focus)
    shown = "by_classifier", "by_embedding", "by_dataset", "by_pollution", "by_dimension"
    for part, view in zip(PARTS, shown, strict=False):
        needed = {cell for name in grid.networks for cell in part_cells(grid, part, name)}
        assert needed == set(getattr(views, view).itertuples(index=False, name=None)), part
    assert focus_cell(grid, "leak_free", method="own").classifier == "no_classifier"


@pytest.mark.parametrize(
    ("override", "changes"),
    [
        ("{pollution: 0.4}", ["pollution: 0.4"]),
        ("methods: {bagging: {settings: {n_bags: 20}}}", ["methods.bagging.n_bags: 20"]),
        ("{networks: {cora: null}, dimensions: [], classifiers: {rf: {title: Trees}}}", []),
        ("classifiers: {knn: {use: sklearn.neighbors.KNeighborsClassifier}}", []),
    ],
)
def test_only_settings_that_move_the_papers_cells_count_as_changed(override, changes):
    assert changed_settings(links(override), links()) == changes


def test_a_model_that_finds_no_link_is_marked_and_not_the_best(tmp_path):
    table = pd.DataFrame({"method": ["none", "a", "b"], "aupr_hard": [0.55, 0.4, 0.3]})
    paths = [tmp_path / "t.csv", tmp_path / "t.tex"]
    write_labelled(paths, table.assign(f1=[0.0, 0.35, 0.2]), "", {"a": "Mine"})
    rows = paths[1].read_text().splitlines()
    assert any("0.5500" in row and "almost no link" in row and "bf" not in row for row in rows)
    assert any("Mine" in row and "textbf{0.4000}" in row for row in rows)


def test_later_links_are_scored_once_by_a_model_that_saw_neither_them_nor_their_label():
    whole = read_graph(nx.random_geometric_graph(100, 0.3, seed=0))
    graph, found = hide_share(whole, 0.3, np.random.default_rng(0))
    splits = later.later_splits(graph, found, np.arange(100) > 0, folds=3, seed=0)
    pairs, expected = later.tested_pairs(splits), graph.pairs.all_open()
    assert sorted(np.sort(pairs).tolist()) == expected[expected[:, 0] > 0].tolist()
    for fold in splits.folds():
        assert np.array_equal(fold.observed_graph(graph).edges, graph.edges)
        assert not graph.pairs.is_among(fold.test, fold.train).any()
    truth, noise = whole.pairs.is_link(pairs), np.random.default_rng(0).random(len(pairs))
    scores = {"standard": noise, "none": truth + noise, **classical_scores(graph, pairs)}
    claims = later.later_claims(
        later.rankings(splits, scores), ["none", "standard"], Judge(0, True)
    )
    assert claims[0].verdict.tolist() == ["undecided", "did not hold", "did not hold"]
