"""Every row of the table: who meets whom, on what, and the target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from benchmarks.harness import Contender, Quality, Run
from benchmarks.quality import BALANCE, CLUSTERING, COSINE_PRECISION, MEAN_RMSE, PRECISION, RMSE

SMALL = {  # the small input of each kind, which also serves for warming up
    "pairs": "Karate",
    "network": "Karate",
    "edges": "Karate",
    "ratings": "9,000 ratings",
    "timed": "9,000 ratings",
    "points": "100 rare points",
}
LARGE = "27,000 nodes"  # ten times Cora


@dataclass(frozen=True)
class Case:
    """`speed` is the least ratio of times wanted, and `tolerance` the most quality to give up."""

    title: str
    data: str
    ours: Contender
    peer: Contender | None
    quality: Quality
    speed: float = 2
    tolerance: float = 0.01
    memory_share: float | None = None
    memory_mb: float | None = None

    @property
    def is_small(self) -> bool:
        return self.data.split("/")[1] in SMALL.values()

    def runs(self) -> list[Run]:
        kind = self.data.split("/")[0]
        sides = filter(None, [self.ours, self.peer])
        return [Run(side, self.data, f"{kind}/{SMALL[kind]}", self.quality) for side in sides]


def library(function: str, **settings: object) -> Contender:
    return Contender("library", function, settings)


def command(function: str) -> Contender:
    return Contender("command", f"commands:{function}")


def workflow(function: str) -> Contender:
    return Contender("workflow", f"commands:{function}")


def forest() -> Iterator[Case]:
    for source, trees, speeds, tolerance, memory in [
        ("Karate", 100, (2, 2), 0.01, None),
        ("DrugBank", 100, (30, 10), 0.003, None),
        ("Cora", 20, (5, 2), 0.01, None),
        ("1M pairs", 2, (5, 2), 0.01, 0.2),
    ]:
        case = partial(Case, f"PairForest, trees={trees}", f"pairs/{source}", quality=PRECISION)
        ours = library("classifiers:ours", classifier="PairForest", trees=trees)
        settings = {"trees": trees}
        sklearn = Contender("scikit-learn", "classifiers:sklearn_forest", settings)
        intelex = Contender("intelex", "classifiers:intelex_forest", settings, "intelex")
        for peer, speed in zip([sklearn, intelex], speeds, strict=True):
            yield case(ours, peer, speed=speed, tolerance=tolerance, memory_share=memory)
        if source == "DrugBank":
            yield case(workflow("forest_job"), intelex, tolerance=tolerance)
            threaded = replace(ours, name="2 threads", settings=ours.settings | {"n_jobs": 2})
            alone = replace(ours, name="1 thread")
            same = PRECISION._replace(sign=0)
            yield case(replace(threaded, cores=2), alone, quality=same, speed=1.8, tolerance=0)


def pu() -> Iterator[Case]:
    def cell(method: str, classifier: str, source: str, speed: float, **trees: int) -> Case:
        settings = {"method": method, "classifier": classifier, **trees}
        peer = Contender("pulearn", "classifiers:pulearn_cell", settings, "pulearn")
        if method == "TwoStepPU":
            peer = Contender("scikit-learn", "classifiers:sklearn_cell", settings)
        title = f"{method} + {classifier}" + (f", trees={trees['trees']}" if trees else "")
        ours = library("classifiers:ours", **settings)
        return Case(title, f"pairs/{source}", ours, peer, PRECISION, speed)

    for method in ["StandardPU", "BaggingPU", "TwoStepPU"]:
        yield cell(method, "PairForest", "Karate", 2, trees=10)
        yield cell(method, "PairForest", "DrugBank", 20, trees=8)
    yield cell("StandardPU", "PairForest", "1M pairs", 2, trees=1)
    for classifier in ["PairLogistic", "PairSVM", "PairNaiveBayes"]:
        for source in ["Karate", "DrugBank", "1M pairs"]:
            yield cell("StandardPU", classifier, source, 2)


def walks() -> Iterator[Case]:
    for method, bias in [("DeepWalk", {}), ("Node2Vec", {"q": 0.5})]:
        for source, n_walks in [("Karate", 10), ("Cora", 10), (LARGE, 1)]:
            settings = {"n_walks": n_walks, **bias}
            title = f"{method}, n_walks={n_walks}"
            case = partial(Case, title, f"network/{source}", quality=COSINE_PRECISION)
            ours = library("embeddings:ours", method=method, **settings)
            # PecanPy compiles anew on each call, so warming it up would gain nothing.
            pecanpy = Contender("PecanPy", "embeddings:pecanpy", settings, "pecanpy", warm_up=False)
            yield case(ours, pecanpy)
            # GRAPE holds its rate of 0.025; ours falls to zero, so twice that has the same mean.
            brisk = replace(ours, settings=ours.settings | {"learning_rate": 0.05})
            yield case(brisk, Contender("GRAPE", "embeddings:grape_walks", settings, "grape"))
            if (method, source) == ("Node2Vec", "Cora"):
                yield case(workflow("node2vec_job"), pecanpy)


def embeddings() -> Iterator[Case]:
    def case(title: str, source: str, peer: Contender, **settings: object) -> Case:
        ours = library("embeddings:ours", method=title.split(",")[0], **settings)
        return Case(title, f"network/{source}", ours, peer, COSINE_PRECISION)

    # docs/performance.md says how LINE's and GF's settings were chosen.
    tuned = {"epochs": 100, "learning_rate": 0.5, "learning_rate_decay": 0.97}
    grape = Contender("GRAPE", "embeddings:grape_line", tuned, "grape")
    for source in ["Karate", "Cora", LARGE]:
        yield case("LINE", source, grape, negatives=1, samples_per_node=1200, learning_rate=0.05)
    torch = Contender("plain torch", "embeddings:torch_factorisation", {"epochs": 100})
    for source in ["Karate", "Cora", LARGE]:
        yield case("GraphFactorisation", source, torch, learning_rate=0.05)
    for source, steps in [("Karate", 200), ("DrugBank", 200), ("Cora", 200), (LARGE, 10)]:
        torch = Contender("plain torch", "embeddings:torch_sdne", {"steps": steps})
        yield case(f"SDNE, steps={steps}", source, torch, steps=steps)


def scores() -> Iterator[Case]:
    networkx = Contender("networkx", "graphs:networkx_scores")
    networkit = Contender("NetworKit", "graphs:networkit_scores", environment="networkit")
    for source in ["Karate", "DrugBank", "1M pairs"]:
        case = partial(Case, "Classical scores", f"network/{source}", quality=PRECISION)
        yield case(library("graphs:our_scores"), networkx, speed=2 if source == "Karate" else 20)
        yield case(library("graphs:our_scores"), networkit, speed=1)
        if source == "DrugBank":
            yield case(workflow("scores_job"), networkx)


def inspect() -> Iterator[Case]:
    networkx = Contender("networkx", "graphs:networkx_statistics")
    networkit = Contender("NetworKit", "graphs:networkit_statistics", environment="networkit")
    for source, speed in [("Karate", 2), ("DrugBank", 2), ("1M edges", 20)]:
        case = partial(Case, "inspect", f"edges/{source}", quality=CLUSTERING, tolerance=1e-4)
        yield case(library("graphs:our_statistics"), networkit, speed=1)
        yield case(command("inspect"), replace(networkx, script=True), speed=speed)
        yield case(command("inspect"), replace(networkit, script=True), speed=1)


def predict() -> Iterator[Case]:
    for source, n_walks, trees in [("Karate", 10, 100), ("Cora", 10, 100), (LARGE, 2, 20)]:
        name = f"PecanPy ({n_walks} walks) + {trees} trees"
        settings = {"n_walks": n_walks, "trees": trees}
        peer = Contender(name, "predictors:node2vec_forest", settings, "pecanpy", script=True)
        case = partial(Case, "predict", f"network/{source}", quality=PRECISION, tolerance=0)
        yield case(library("predictors:ours"), peer)
        yield case(command("predict"), peer)
        if source == "Cora":
            yield case(workflow("predict_job"), peer)


def ratings() -> Iterator[Case]:
    def peer(tool: str, model: str, **settings: object) -> Contender:
        function = f"ratings:{tool.lower()}"
        return Contender(f"{tool} {model}", function, {"model": model, **settings}, "recommenders")

    case = partial(Case, quality=RMSE, tolerance=0.002)
    pmf = library("ratings:ours", model="PMF", n_epochs=10)
    for source in ["9,000 ratings", "MovieLens 100K", "1M ratings"]:
        for other in [peer("Surprise", "SVD"), peer("cornac", "PMF"), peer("cornac", "MF")]:
            yield case("PMF, n_epochs=10", f"ratings/{source}", pmf, other)
    alone = replace(peer("cornac", "MF", fit_alone=True), name="cornac MF, fit alone")
    yield case("PMF, n_epochs=10", "ratings/MovieLens 100K", pmf, alone)
    yield case("PMF, n_epochs=10", "ratings/10M ratings", pmf, None, memory_mb=2000)
    bayesian = library("ratings:ours", model="BayesianPMF")
    svdpp = peer("Surprise", "SVDpp", cache_ratings=True)
    for source in ["9,000 ratings", "MovieLens 100K"]:
        yield case("BayesianPMF", f"ratings/{source}", bayesian, svdpp, speed=4, tolerance=0)
    timed, myfm = library("ratings:ours_timed"), Contender("myFM", "ratings:myfm", {}, "myfm")
    title = "BayesianPMF with times, five splits"
    yield Case(title, "timed/MovieLens 100K", timed, myfm, MEAN_RMSE, tolerance=0)


def oversampler() -> Iterator[Case]:
    ours, smote = library("ratings:our_oversampler"), Contender("SMOTE", "ratings:smote")
    for source in ["100 rare points", "yeast3", "10,000 rare points", "100,000 rare points"]:
        yield Case("Oversampler", f"points/{source}", ours, smote, BALANCE, speed=1)


FEATURES: dict[str, Callable[[], Iterator[Case]]] = {
    cases.__name__: cases
    for cases in [forest, pu, walks, embeddings, scores, inspect, predict, ratings, oversampler]
}
