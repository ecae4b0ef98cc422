"""Fitting a rating model, and oversampling.

Both sides start from rows of raw ids, so numbering them is on the clock.
"""


def ours(data, clock, model, **settings):
    import pulink

    estimator = getattr(pulink, model)(random_state=0, **settings)
    with clock:
        estimator.fit(data["train"], data["ratings"])
    return estimator.predict(data["test"])


def surprise(data, clock, model, **settings):
    import pandas as pd
    import surprise

    table = pd.DataFrame(data["train"]).assign(rating=data["ratings"])
    estimator = getattr(surprise, model)(random_state=0, **settings)
    with clock:
        estimator.fit(surprise.Dataset.load_from_df(table, surprise.Reader()).build_full_trainset())
    return [estimator.predict(user, item).est for user, item in data["test"].tolist()]


def cornac(data, clock, model, fit_alone=False):
    import cornac

    rows = list(zip(*data["train"].T.tolist(), data["ratings"].tolist(), strict=True))
    estimator = getattr(cornac.models, model)(seed=0)
    ready = cornac.data.Dataset.from_uir(rows, seed=0) if fit_alone else None
    with clock:
        train = ready or cornac.data.Dataset.from_uir(rows, seed=0)
        estimator.fit(train)
    users, items = train.uid_map, train.iid_map
    return [
        estimator.rate(users[u], items[i]) if u in users and i in items else train.global_mean
        for u, i in data["test"].tolist()
    ]


def our_oversampler(data, clock):
    from pulink import NaturalNeighborOversampler

    return _oversample(data, clock, NaturalNeighborOversampler(random_state=0))


def smote(data, clock):
    from imblearn.over_sampling import SMOTE

    return _oversample(data, clock, SMOTE(random_state=0))


def _oversample(data, clock, sampler):
    """Time the sampler; return the test predictions of a linear model trained on its output."""
    from sklearn.linear_model import LogisticRegression

    with clock:
        X, y = sampler.fit_resample(data["X"], data["y"].astype(int))
    return LogisticRegression().fit(X, y).predict(data["test"]) == 1
