import json

import numpy as np
import pytest

from pulink.config.study import Predictor, Protocol
from pulink.errors import InputError
from pulink.evaluation.metrics import Ranking
from pulink.study.datasets import Dataset
from pulink.study.entrants import check_entrant, entrant_files
from pulink.study.protocols import make_split
from pulink.study.scoring import score_splits
from pulink.study.tasks import load_tasks, save_tasks
from pulink.study.tuning import try_settings

MODELS = """
import numpy as np

seen = []

class Spy:
    def __init__(self, answer=None):
        self.answer = answer
    def fit(self, graph):
        seen.append(graph)
    def score_pairs(self, pairs):
        return eval(self.answer or "pairs[:, 0]")

class Seeded(Spy):
    def __init__(self, random_state):
        super().__init__(f"np.full(len(pairs), {random_state})")
    def fit(self, graph, validation):
        seen.append(validation)
"""


@pytest.fixture(scope="module")
def split(graph):
    return make_split(Dataset(graph), Protocol(hide="random", validation=0.05), 10**6, 0, 0)


@pytest.fixture
def models(tmp_path, monkeypatch):
    (tmp_path / "study_models.py").write_text(MODELS)
    monkeypatch.syspath_prepend(tmp_path)
    models = __import__("study_models")
    models.seen.clear()
    return models


def entry(use, **keys):
    return Predictor(use=use, **keys).model_dump()


def test_a_predictor_gets_the_observed_graph_from_the_tasks_file(split, models, tmp_path):
    save_tasks([split[0]], tmp_path / "tasks.npz")
    (result,) = score_splits(
        entry("study_models.Spy"), "spy", load_tasks(tmp_path / "tasks.npz"), 5, 0
    )
    (given,) = models.seen  # without a seed, one run stands for all five
    assert given.edges.tolist() == split[0].observed.edges.tolist()
    assert given.weights.tolist() == split[0].observed.weights.tolist()
    assert result["scores/spy"].tolist() == split[0].pairs[:, 0].tolist()


def test_edges_only_denies_all_other_data(split, models):
    score_splits(entry("study_models.Spy", edges_only=True), "spy", [split[0]], 1, 0)
    (given,) = models.seen
    assert (given.weights, given.events, given.attributes) == (None, None, ())


def test_seeds_and_validation_links_go_to_a_class_that_asks(split, models):
    results = score_splits(entry("study_models.Seeded"), "seeded", [split[0]], 3, 0)
    assert len({result["scores/seeded"][0] for result in results}) == 3
    assert models.seen[0].tolist() == split[0].validation.tolist()


@pytest.mark.parametrize(
    ("answer", "message"),
    [("pairs", "one number for each"), ("None", "object"), ("pairs[:, 0] * np.nan", "NaN")],
)
def test_scores_that_cannot_be_ranked_are_refused(split, models, answer, message):
    with pytest.raises(InputError, match=message):
        score_splits(
            entry("study_models.Spy", settings={"answer": answer}), "spy", [split[0]], 1, 0
        )


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (entry("no_such_module.Spy"), "No module named"),
        (entry("study_models.Sly"), "no attribute"),
        (entry("study_models.Spy", grid={"anwser": [1]}), "settings are: answer"),
        (entry("pathlib.Path"), "fit.graph. and score_pairs"),
        (entry("study_models.Spy", settings={"anwser": 1}), "settings are: answer"),
    ],
)
def test_a_faulty_entry_is_named(models, faulty, message):
    with pytest.raises(InputError, match=rf"study\.predictors\.mine.*{message}"):
        check_entrant("mine", faulty)


def test_a_grid_takes_what_did_best_on_validation_links_and_counts_its_time(split, models):
    apart = "abs(pairs[:, 0] - pairs[:, 1])"  # a community's nodes have nearby numbers
    predictor = Predictor(
        use="study_models.Spy", grid={"answer": [apart, f"-{apart}", "pairs[:, 0]"]}
    )
    tasks, protocol = [split[0]], Protocol(hide="random", validation=0.05)
    trials = [
        list(try_settings(predictor.model_dump(), chosen, tasks, protocol, 10**6, 0))
        for chosen in predictor.combinations()
    ]
    trials[0][0]["seconds"] = np.array(100.0)
    (result,) = score_splits(predictor.model_dump(), "spy", tasks, 1, 0, trials)
    assert json.loads(str(result["settings"])) == {"answer": f"-{apart}"}
    assert Ranking(split[1].linked, result["scores/spy"]).roc_auc() > 0.75
    assert result["seconds"] > 100


def test_a_predictor_depends_on_the_users_modules_that_it_imports(tmp_path, monkeypatch):
    files = {
        "tracked.py": "import numpy, near\nfrom kit.deep import Spy\ndef f():\n import lazy.part",
        "near.py": "import tracked, json",
        "kit/__init__.py": "",
        "kit/deep.py": f"from . import sibling\n{MODELS}",
        "kit/sibling.py": "",
        "lazy/part.py": "",
    }
    for name, text in (files | {"unused.py": "", "kit/unused.py": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    found = entrant_files("mine", entry("tracked.Spy"))
    assert {file.relative_to(tmp_path).as_posix() for file in found} == set(files)


def test_the_forest_learns(split):
    (result,) = score_splits(entry("pulink.study.predictors.forest.Forest"), "f", [split[0]], 1, 0)
    assert Ranking(split[1].linked, result["scores/f"]).roc_auc() > 0.75


def test_the_papers_model_learns_and_depends_on_its_parts(split, configured):
    quick = "{use: pulink.embeddings.deepwalk.DeepWalk, settings: {dimension: 8}}"
    settings = configured(f"study: {{predictors: {{paper: {{settings: {{embedding: {quick}}}}}}}}}")
    paper = settings.study.predictors["paper"].model_dump()
    (result,) = score_splits(paper, "paper", [split[0]], 1, 0)
    assert Ranking(split[1].linked, result["scores/paper"]).roc_auc() > 0.65
    assert {"deepwalk", "forest", "standard"} < {f.stem for f in entrant_files("paper", paper)}


def test_the_neural_peer_learns_stops_early_and_repeats_itself(split):
    pytest.importorskip("torch_geometric")
    from pulink.study.predictors.neural import GNN

    task, truth = split
    first, second = GNN(width=16, patience=20), GNN(width=16, patience=20)
    first.fit(task.observed, task.validation)
    second.fit(task.observed, task.validation)
    scores = first.score_pairs(task.pairs)
    assert Ranking(truth.linked, scores).roc_auc() > 0.75
    assert 0 < first.best_step_ < first.steps
    np.testing.assert_allclose(second.score_pairs(task.pairs), scores, atol=1e-4)
