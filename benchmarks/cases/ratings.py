"""Rating models, the recommender and the oversampler, each against its peers."""

from collections.abc import Iterator

from benchmarks.case import Case, Contender, library
from benchmarks.quality import BALANCE, MEAN_RMSE, RMSE


def ratings() -> Iterator[Case]:
    pmf = library("ratings:ours", model="PMF", n_epochs=10)
    yield Case("size/PMF", "ratings/10M ratings", pmf, quality=RMSE, memory_mb=2000)
    timed, myfm = library("ratings:ours_timed"), Contender("myFM", "ratings:myfm", {}, "myfm")
    yield Case("ratings/BayesianPMF", "timed/MovieLens 100K", timed, myfm, MEAN_RMSE, tolerance=0)


def oversampler() -> Iterator[Case]:
    ours, smote = library("ratings:our_oversampler"), Contender("SMOTE", "ratings:smote")
    for source in ["100 rare points", "yeast3", "10,000 rare points", "100,000 rare points"]:
        yield Case("oversampler", f"points/{source}", ours, smote, BALANCE, speed=1)


TOPICS = [ratings, oversampler]
