import numpy as np
import pytest

from pulink import Graph, LinkPredictor
from pulink.graph.related import Related, Relation
from pulink.predictor.report.page import render_report
from pulink.predictor.report.summary import summarise

DRUGS, DISEASES, GENES = 200, 60, 30


@pytest.fixture(scope="module")
def run():
    """A drug treats diseases of the gene that it binds. The first 80 have no known use yet."""
    rng, n = np.random.default_rng(0), DRUGS + DISEASES
    ids, genes = np.arange(n + GENES).astype(str).astype(object), rng.integers(GENES, size=n)
    true = np.argwhere(genes[:DRUGS, None] == genes[DRUGS:]) + np.array([0, DRUGS])
    known = (true[:, 0] >= 80) & (rng.random(len(true)) < 0.8)
    binds = np.column_stack([np.arange(n), n + genes])
    noise = np.column_stack([np.arange(n), n + rng.integers(GENES, size=n)])
    relations = [
        Relation(name, n + GENES, edges, directed=True)
        for name, edges in [("binds", binds[:DRUGS]), ("causes", binds[DRUGS:]), ("noise", noise)]
    ]
    related = Related(tuple(relations), ids[n:], np.full(GENES, "", object), "treats")
    model = LinkPredictor().fit(Graph(ids[:n], true[known], DRUGS, related=related))
    later = model.check_later(ids[true[~known]].tolist())
    return model, summarise(model, model.validate(), later), len(true[~known])


def test_the_report_says_what_each_related_network_added(run):
    model, summary, _ = run
    added = summary["validation"]["new_nodes"]["relations"]
    assert added.keys() == summary["validation"]["relations"].keys()
    assert added["binds"]["outcome"] == added["causes"]["outcome"] == "ahead"
    assert "noise" not in added or added["noise"]["outcome"] == "level"
    assert "sum_of_paths" in summary["validation"]["baselines"]
    record = {"version": "0", "seed": 0, "command": "pulink predict x", "inputs": []}
    page = render_report("x", model.graph_, model.rank_links(), summary | {"run": record})
    assert all(f'<td class="text">{name}</td>' in page for name in ("binds", "causes", "noise"))


def test_nodes_with_only_related_links_are_tested_apart_and_count_among_later_links(run):
    _, summary, later_links = run
    new = summary["validation"]["new_nodes"]
    assert new["pulink"]["mrr"] > 5 * new["chance"]["mrr"]
    assert summary["later"]["held_out_edges"] == later_links
    assert summary["verdict"][0].startswith("Checked against the later links")
    assert "nodes that have no link in this network" in " ".join(summary["verdict"])
