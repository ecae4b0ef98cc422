"""The predictor: against a peer, against its first release, and against itself as inputs grow."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.case import Case, Contender, command, library
from benchmarks.quality import KEPT, PRECISION

RANK = command("rank")
FIRST_RELEASE = command("rank", "0.1.0", commit="1d89b52")
MOST_GROWTH = 12  # in time and memory, for ten times the input


def predict() -> Iterator[Case]:
    for source, n_walks, trees in [("Karate", 10, 100), ("Cora", 10, 100), ("27,000 nodes", 2, 20)]:
        settings = {"n_walks": n_walks, "trees": trees}
        peer = Contender("GRAPE + forest", "predictors:walks_forest", settings, "grape")
        for ours, timing in [(library("predictors:ours"), "warm"), (command("predict"), "script")]:
            sides = ours, replace(peer, timing=timing)
            yield Case(f"predict/{ours.name}", f"network/{source}", *sides, PRECISION, tolerance=0)


def release() -> Iterator[Case]:
    speeds = {"700 edges": 1.5, "Cora": 2.5, "CTD_DDA": 2.5, "STRING_PPI": 2.5}
    for source, speed in (speeds | {"1M edges": 2.5, "4.5M edges": 2}).items():
        yield Case("release", f"file/{source}", RANK, FIRST_RELEASE, speed=speed)


def cores() -> Iterator[Case]:
    two, one = replace(RANK, cores=2), replace(RANK, name="one core")
    for source in ["STRING_PPI", "1M edges", "4.5M edges"]:
        yield Case("cores/predict", f"file/{source}", two, one, speed=1.7)


def size() -> Iterator[Case]:
    yield Case("size/predict", "file/20M edges", RANK, memory_mb=16_000)


def growth() -> Iterator[Case]:
    for given in ["time", "attributes", "direction"]:
        ours = command("rank", given=given)
        tenth = replace(ours, name="a tenth", data="annotated/100,000 edges")
        limits = {"speed": 1 / MOST_GROWTH, "memory_share": MOST_GROWTH}
        yield Case(f"growth/{given}", "annotated/1M edges", ours, tenth, **limits)


def table() -> Iterator[Case]:
    ours, bare = command("rank", given="attributes"), replace(RANK, name="no table")
    yield Case("table", "file/Facebook", ours, bare, speed=1 / 2, memory_mb=3000)


def related() -> Iterator[Case]:
    for target in ["CtD", "GiG"]:  # 755 links among 1,700 nodes, and 147,000 among 21,000
        yield Case("related", f"triples/{target}", RANK, memory_mb=4000)


def query() -> Iterator[Case]:
    saving = command("save", "saving run")
    yield Case("query", "file/STRING_PPI", command("query", node="0"), saving, speed=10)


def workflow() -> Iterator[Case]:
    ours, direct = command("rank_job", "workflow", given="all"), command("rank", given="all")
    for source in ["700 edges", "100,000 edges"]:
        yield Case("workflow/predict", f"annotated/{source}", ours, direct, speed=0)


def search() -> Iterator[Case]:
    for function, sources in [
        ("top", ["Cora", "CTD_DDA", "STRING_PPI"]),
        ("partners", ["CTD_DDA", "STRING_PPI", "1M edges"]),  # Cora's are searched exhaustively
    ]:
        ours = Contender("library", f"search:{function}", timing="own")
        for source in sources:
            yield Case(f"search/{function}", f"file/{source}", ours, None, KEPT, least_quality=0.99)


TOPICS = [predict, release, cores, size, growth, table, related, query, workflow, search]
