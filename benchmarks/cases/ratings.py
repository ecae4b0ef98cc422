"""Rating models, the recommender and the oversampler, each against its peers."""

from collections.abc import Iterator

from benchmarks.case import Case, Contender, command, library
from benchmarks.quality import BALANCE, MEAN_RMSE, NDCG, RMSE

FACTORS, EPOCHS = 5, 10
# Each side's best step and penalty on validation data. Surprise and cornac fit the same model.
TUNED = {
    "MovieLens 100K": {"ours": (0.005, 0.1), "peers": (0.04, 0.05)},
    "1M ratings": {"ours": (0.0025, 0.02), "peers": (0.02, 0.005)},
}


def pmf() -> Iterator[Case]:
    size = {"n_factors": FACTORS, "n_epochs": EPOCHS}
    for source, tuned in TUNED.items():
        step, penalty = tuned["ours"]
        ours = library("ratings:our_pmf", **size, learning_rate=step, regularization=penalty)
        step, penalty = tuned["peers"]
        peers = {
            "Surprise": {**size, "lr_all": step, "reg_all": penalty, "init_std_dev": 0.01},
            "cornac": {
                "k": FACTORS,
                "max_iter": EPOCHS,
                "learning_rate": step,
                "lambda_reg": penalty,
            },
        }
        for name, settings in peers.items():
            peer = Contender(name, f"ratings:{name.lower()}", settings, "recommenders")
            yield Case("ratings/PMF", f"ratings/{source}", ours, peer, RMSE, tolerance=0.002)
    ours = library("ratings:our_pmf", **size)
    yield Case("size/PMF", "ratings/10M ratings", ours, quality=RMSE, memory_mb=2000)


def bayesian_pmf() -> Iterator[Case]:
    timed, myfm = library("ratings:ours_timed"), Contender("myFM", "ratings:myfm", {}, "myfm")
    yield Case("ratings/BayesianPMF", "timed/MovieLens 100K", timed, myfm, MEAN_RMSE, tolerance=0)


def recommend() -> Iterator[Case]:
    data = "histories/MovieLens 100K"
    tuned = {"factors": 64, "regularization": 10, "alpha": 1}  # tuned among 16 and 64 factors
    als = Contender("implicit ALS", "ratings:implicit_als", tuned, "implicit")
    yield Case("recommend", data, library("ratings:our_lists"), als, NDCG, tolerance=0)
    yield Case("serve/new user", data, library("ratings:our_new_user"))
    workflow = command("recommend_job", "workflow")
    yield Case("workflow/recommend", data, workflow, command("recommend"), speed=0)


def oversampler() -> Iterator[Case]:
    ours, smote = library("ratings:our_oversampler"), Contender("SMOTE", "ratings:smote")
    for source in ["100 rare points", "yeast3", "10,000 rare points", "100,000 rare points"]:
        yield Case("oversampler", f"points/{source}", ours, smote, BALANCE, speed=1)


TOPICS = [pmf, bayesian_pmf, recommend, oversampler]
