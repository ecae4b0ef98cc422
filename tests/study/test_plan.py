from pathlib import Path

import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.study.plan import check_names, plan_rows


@pytest.fixture
def planned(configured, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").touch()

    def plan(override="{}"):
        settings = configured(override)
        return {(r.dataset, r.name): r for r in plan_rows(settings.study, settings.links.networks)}

    return plan


def test_every_record_has_its_row_and_metric_in_the_suite(planned):
    rows = planned()
    records = pd.read_csv(Path(__file__).parents[2] / "resources" / "records.csv")
    for record in records.itertuples():
        assert record.metric in rows[record.dataset, record.protocol].protocol.metrics


def test_the_papers_networks_join_under_the_hidings(planned):
    rows = planned(
        "{links: {networks: {mine: {path: a.csv}, cora: null}}, study: {hidings: [degree]}}"
    )
    assert [key for key in rows if key[0] in ("mine", "cora")] == [("mine", "degree")]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("max_folds: 2", {"random": 2, "degree": 2}),
        ("repeats: 2, protocols: [seal]", {"seal": 10}),
        ("test: a.csv", {"given_links": 1}),
        ("test: a.csv, test_non_edges: a.csv", {"given": 1}),
        ("later: a.csv, time: 3", {"later": 1, "future": 1}),
    ],
)
def test_a_networks_keys_choose_its_tests(planned, keys, expected):
    rows = planned(f"study: {{run: [mine], networks: {{mine: {{path: a.csv, {keys}}}}}}}")
    assert {name: row.splits for (_, name), row in rows.items()} == expected


def test_predictors_run_where_they_are_entered_and_installed(planned):
    rows = planned("study: {predictors: {gnn: {requires: null}, als: {requires: not_installed}}}")
    assert list(rows["usair", "seal"].predictors) == ["pulink", "baselines", "forest", "gnn"]
    assert list(rows["cora", "degree"].predictors) == ["pulink", "baselines", "forest"]
    assert "paper" in rows["cora", "random"].predictors
    assert {"pulink", "als"}.isdisjoint(rows["movielens", "latest"].predictors)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("run: [usiar]", "no network 'usiar'. Try: usair"),
        ("hidings: [rnadom]", "Try: random"),
        ("networks: {pb: {protocols: [sael]}}", "networks.pb.protocols"),
        ("protocols: {seal: {test: 0.6, validation: 0.4}}", "no links to learn from"),
        ("protocols: {seal: {hide: nodes}}", "against: all"),
        ("protocols: {seal: {metrics: [auc]}}", "protocols.seal.metrics"),
        ("protocols: {seal: {against: hard}}", "ranks each link apart"),
        ("predictors: {gnn: {grid: {hops: []}}}", "grid.hops"),
        ("networks: {pb: {validation: a.csv}}", "add its test file"),
    ],
)
def test_a_mistake_is_named(planned, override, message):
    with pytest.raises(InputError, match=message):
        planned(f"study: {{{override}}}")


def test_a_misspelt_choice_of_rows_is_refused(configured):
    study = configured("study: {predictors: {pulink: {only: [karte]}}}").study
    with pytest.raises(InputError, match="Try: karate"):
        check_names(study, ["karate"])


def test_the_demo_downloads_nothing(planned):
    demo = (Path(__file__).parents[2] / "config" / "demo.yaml").read_text()
    assert list(planned(demo)) == [("karate", "random")]
