from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from pulink import InputError
from pulink.config.settings import load_settings
from pulink.fetch import read_sources
from pulink.papers.links.checks import check_components

ROOT = Path(__file__).parents[2]
DEFAULTS = (ROOT / "config" / "config.yaml").read_text()


def checked(override):
    config = yaml.safe_load(DEFAULTS)
    update_config(config, yaml.safe_load(override))
    settings = load_settings(config, read_sources(ROOT / "resources" / "sources.tsv"))
    check_components(settings.links)
    return settings


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("sed: 1", "sed: unknown key. Did you mean 'seed'"),
        ("links: {polution: 0.1}", "Did you mean 'pollution'"),
        ("links: {networks: {cora: {zzz: 1}}}", "networks.cora.zzz: .* one of: path, "),
        ("links: {folds: 1}", "links.folds: .* greater than or equal to 2, not 1"),
        ("links: {pollution: 1.5}", "a share from 0 to below 1, or a whole count"),
        ("links: {pollution_levels: [0.1, 0.10]}", "twice"),
        ("links: {protocols: [leakfree]}", "'published' or 'leak_free'"),
        ("links: {networks: {drugbank: null}}", "focus.dataset is 'drugbank'; choose from"),
        ("links: {networks: {../up: {bundled: karate_club}}}", "only letters"),
        ("links: {networks: {mine: {path: absent.csv}}}", "there is no file .*absent.csv"),
        ("links: {networks: {mine: {source: mine.csv}}}", "for your own file, use path"),
        ("links: {embeddings: {sdne: {settings: {step: 5}}}}", "Try: steps"),
        ("links: {embeddings: {node2vec: {settings: {q: 0}}}}", "q must be a number above 0"),
        ("links: {classifiers: {rf: {settings: {n_estimators: 0}}}}", "n_estimators must be"),
        ("links: {classifiers: {knn: {use: sklearn.nothing.KNN}}}", "classifiers.knn"),
        ("links: {classifiers: {svc: {use: sklearn.svm.LinearSVC}}}", "predict_proba"),
        ("links: {methods: {two_step: {settings: {spies: 2}}}}", "methods.two_step"),
    ],
)
def test_a_fault_is_named_with_its_remedy(override, message):
    with pytest.raises(InputError, match=message):
        checked(override)


def test_values_that_arrive_as_text_are_read():
    override = (
        "links: {folds: '4', networks: {cora: 'null'}, classifiers: {lr: {settings: {C: 1e-5}}}}"
    )
    links = checked(override).links
    assert (links.folds, list(links.networks)) == (4, ["drugbank", "karate"])
    assert links.classifiers["lr"].settings == {"C": 0.00001}


def test_a_users_network_is_leak_free_by_default():
    links = checked(f"links: {{networks: {{mine: {{path: '{__file__}'}}}}}}").links
    assert links.protocols_of("mine") == ["leak_free"]
