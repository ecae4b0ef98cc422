"""The predictor with related networks, from reading them to its tables."""

import numpy as np
import pandas as pd
import pytest

from pulink import LinkPredictor

GROUPS = 8


def links(rng, first, second, chance, across=0.0):
    """Between kinds of node such as ("d", 100): by `chance` within a group, and else `across`."""
    u, v = np.indices((first[1], second[1]))
    u, v = np.nonzero(rng.random(u.shape) < np.where(u % GROUPS == v % GROUPS, chance, across))
    ends = {"from": [f"{first[0]}{i}" for i in u], "to": [f"{second[0]}{i}" for i in v]}
    return pd.DataFrame(ends).query("`from` != `to`")


def group(ids):
    return ids.str[1:].astype(int) % GROUPS


@pytest.fixture(scope="module")
def treats():
    return links(np.random.default_rng(0), ("d", 160), ("x", 48), 0.2, 0.002)


@pytest.fixture(scope="module")
def model(treats):
    rng = np.random.default_rng(1)
    binds, causes = links(rng, ("d", 200), ("g", 80), 0.4), links(rng, ("g", 80), ("x", 48), 0.4)
    related = [{"path": binds, "name": "binds"}, {"path": causes, "name": "causes"}]
    return LinkPredictor().fit(treats, related=related)


def test_only_the_targets_pairs_are_listed_and_nodes_without_a_link_are_among_them(model):
    top = model.rank_links(600)
    assert set(top["source"].str[0]) == {"d"} and set(top["target"].str[0]) == {"x"}
    new = top[top["source_degree"] == 0]
    assert len(new) > 100 and np.mean(group(new["source"]) == group(new["target"])) > 0.95
    assert top["path"].str.fullmatch(r"binds g\d+, which causes x\d+").any()


def test_a_saved_model_carries_the_networks(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = LinkPredictor.load(tmp_path / "model")
    pd.testing.assert_frame_equal(loaded.rank_for("d199", 5), model.rank_for("d199", 5))


def test_random_networks_and_copies_of_the_links_change_no_score(treats):
    rng, alone = np.random.default_rng(2), LinkPredictor().fit(treats, bipartite=True)
    noise = links(rng, ("d", 160), ("g", 80), 0.05, 0.05)
    noise = noise[noise["from"].isin(treats["from"])]
    turned = treats[["to", "from"]].set_axis(["from", "to"], axis=1)
    model = LinkPredictor().fit(treats, related=[noise, turned, treats[::2]])
    pairs = alone.graph_.pairs.all_open()
    assert model.ignored_ == ["related"]
    assert np.array_equal(model.score_pairs(pairs), alone.score_pairs(pairs))


@pytest.mark.parametrize("options", [{}, {"directed": True, "time": "day"}])
def test_one_relation_of_triples_among_nodes_of_one_kind(options):
    rng = np.random.default_rng(3)
    knows = links(rng, ("p", 160), ("p", 160), 0.08).assign(relation="knows")
    joined = links(rng, ("p", 200), ("c", 40), 0.6).assign(relation="joined")
    triples = pd.concat([knows, joined])
    triples = triples.assign(day=rng.integers(50, size=len(triples))) if options else triples
    model = LinkPredictor().fit(triples, relation="relation", target="knows", **options)
    best = model.rank_for("p199", 10)
    assert set(best["target"].str[0]) == {"p"} and np.mean(group(best["target"]) == 7) > 0.8
    assert best["path"].str.contains("joined c").all()
