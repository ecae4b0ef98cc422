"""The link paper's building blocks, and reading a network, each against its peers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.case import Case, Contender, command, library
from benchmarks.quality import CLUSTERING, COSINE_PRECISION, PRECISION

LARGE = "27,000 nodes"  # ten times Cora


def forest() -> Iterator[Case]:
    for source, trees, speeds, tolerance, memory in [
        ("Karate", 100, (2, 2), 0.01, None),
        ("DrugBank", 100, (30, 10), 0.003, None),
        ("Cora", 20, (5, 2), 0.01, None),
        ("1M pairs", 2, (5, 2), 0.01, 0.2),
    ]:
        case = partial(Case, "forest", f"pairs/{source}")
        ours = library("classifiers:ours", classifier="PairForest", trees=trees)
        settings = {"trees": trees}
        sklearn = Contender("scikit-learn", "classifiers:sklearn_forest", settings)
        intelex = Contender("intelex", "classifiers:intelex_forest", settings, "intelex")
        for peer, speed in zip([sklearn, intelex], speeds, strict=True):
            yield case(ours, peer, PRECISION, speed, tolerance, memory)
        if source == "DrugBank":
            threaded = replace(ours, settings=ours.settings | {"n_jobs": 2}, cores=2)
            alone, same = replace(ours, name="one core"), PRECISION._replace(sign=0)
            yield Case("cores/forest", f"pairs/{source}", threaded, alone, same, 1.8, tolerance=0)


def pu() -> Iterator[Case]:
    def cell(method: str, classifier: str, source: str, speed: float, **trees: int) -> Case:
        settings = {"method": method, "classifier": classifier, **trees}
        peer = Contender("pulearn", "classifiers:pulearn_cell", settings, "pulearn")
        if method == "TwoStepPU":
            peer = Contender("scikit-learn", "classifiers:sklearn_cell", settings)
        ours = library("classifiers:ours", **settings)
        return Case(f"pu/{method}/{classifier}", f"pairs/{source}", ours, peer, PRECISION, speed)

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
            case = partial(Case, f"walks/{method}", f"network/{source}", quality=COSINE_PRECISION)
            ours = library("embeddings:ours", method=method, **settings)
            if source != "Karate":
                pecanpy = Contender("PecanPy", "embeddings:pecanpy", settings, "pecanpy")
                yield case(ours, replace(pecanpy, timing="own"))
            # GRAPE holds its rate of 0.025; ours falls to zero, so twice that has the same mean.
            brisk = replace(ours, settings=ours.settings | {"learning_rate": 0.05})
            yield case(brisk, Contender("GRAPE", "embeddings:grape_walks", settings, "grape"))


def embeddings() -> Iterator[Case]:
    def case(method: str, source: str, peer: Contender, **settings: object) -> Case:
        ours = library("embeddings:ours", method=method, **settings)
        return Case(f"embeddings/{method}", f"network/{source}", ours, peer, COSINE_PRECISION)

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
        yield case("SDNE", source, torch, steps=steps)


def scores() -> Iterator[Case]:
    networkx = Contender("networkx", "graphs:networkx_scores")
    networkit = Contender("NetworKit", "graphs:networkit_scores", environment="networkit")
    for source in ["Karate", "DrugBank", "1M pairs"]:
        case = partial(Case, "scores", f"network/{source}", library("graphs:our_scores"))
        yield case(networkx, PRECISION, speed=20)
        yield case(networkit, PRECISION, speed=1)


def inspect() -> Iterator[Case]:
    networkx = Contender("networkx", "graphs:networkx_statistics")
    networkit = Contender("NetworKit", "graphs:networkit_statistics", environment="networkit")
    for source, speed in [("Karate", 2), ("DrugBank", 2), ("1M edges", 20)]:
        case = partial(Case, data=f"edges/{source}", quality=CLUSTERING, tolerance=1e-4)
        ours = library("graphs:our_statistics")
        yield case("inspect/library", ours=ours, peer=networkit, speed=1)
        for peer, least in [(networkx, speed), (networkit, 1)]:
            script = replace(peer, timing="script")
            yield case("inspect/command", ours=command("inspect"), peer=script, speed=least)


TOPICS = [forest, pu, walks, embeddings, scores, inspect]
