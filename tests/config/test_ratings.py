from pathlib import Path

import pytest
import yaml

from pulink import PMF, AdaptivePMF, BayesianPMF, InputError
from pulink.config.settings import load_settings
from pulink.fetch import read_sources

ROOT = Path(__file__).parents[2]
CONFIG = yaml.safe_load((ROOT / "config" / "config.yaml").read_text())
SOURCES = read_sources(ROOT / "resources" / "sources.tsv")


def load(**changes):
    return load_settings(CONFIG | {"ratings": CONFIG["ratings"] | changes}, SOURCES).ratings


def test_a_users_ratings_get_the_librarys_defaults():
    ratings = load(run=["mine"], datasets={"mine": {"path": __file__}})
    assert PMF(**ratings.pmf_of("mine")).get_params() == PMF().get_params()
    for model, section in (AdaptivePMF(), ratings.adaptive), (BayesianPMF(), ratings.bayesian):
        assert section.model_dump().items() <= model.get_params().items()


def test_the_papers_ratings_get_its_own_model_unless_biases_are_asked_for():
    papers = PMF(biases=False, stabilize=False)
    assert PMF(**load().pmf_of("movielens")).get_params() == papers.get_params()
    assert load(pmf=CONFIG["ratings"]["pmf"] | {"biases": True}).pmf_of("movielens")["biases"]


def test_column_numbers_may_arrive_as_text():
    mine = {"path": __file__, "columns": {"user": "2", "item": "wine", "time": None}}
    columns = load(run=["mine"], datasets={"mine": mine}).datasets["mine"].columns
    assert columns == {"user": 2, "item": "wine", "time": None}


@pytest.mark.parametrize(
    ("datasets", "message"),
    [
        ({"other": {"path": __file__}}, "run names 'mine'"),
        ({"mine": {}}, "exactly one of"),
        ({"mine": {"path": __file__}, "oversampling": {"path": __file__}}, "is taken"),
        ({"mine": {"generate": {"n_users": 2, "n_items": 2, "n_ratings": 5}}}, "cannot exceed"),
        ({"mine": {"path": __file__, "columns": {"usr": 1}}}, "'user', 'item'"),
    ],
)
def test_faults_are_named(datasets, message):
    with pytest.raises(InputError, match=message):
        load(run=["mine"], datasets=datasets)
