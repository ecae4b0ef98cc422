"""Fitting a rating model, recommending, and oversampling.

Both sides start from rows of raw ids, so numbering them is on the clock.
"""


def our_pmf(data, clock, **settings):
    from pulink import PMF

    estimator = PMF(random_state=0, **settings)
    with clock:
        estimator.fit(data["train"], data["ratings"])
    return estimator.predict(data["test"])


def surprise(data, clock, **settings):
    import pandas as pd
    import surprise

    table = pd.DataFrame(data["train"]).assign(rating=data["ratings"])
    estimator = surprise.SVD(random_state=0, **settings)
    with clock:
        estimator.fit(surprise.Dataset.load_from_df(table, surprise.Reader()).build_full_trainset())
    return [estimator.predict(user, item).est for user, item in data["test"].tolist()]


def cornac(data, clock, **settings):
    import cornac

    rows = list(zip(*data["train"].T.tolist(), data["ratings"].tolist(), strict=True))
    estimator = cornac.models.MF(seed=0, **settings)
    with clock:
        train = cornac.data.Dataset.from_uir(rows, seed=0)
        estimator.fit(train)
    users, items = train.uid_map, train.iid_map
    return [
        estimator.rate(users[u], items[i]) if u in users and i in items else train.global_mean
        for u, i in data["test"].tolist()
    ]


def ours_timed(data, clock):
    """Fit and predict on each split, with times and who rated what."""
    from pulink import BayesianPMF

    model = BayesianPMF(implicit=True, random_state=0)
    with clock:
        return [
            model.fit(train[:, :2], train[:, 2], train[:, 3]).predict(test[:, :2], test[:, 2])
            for train, test in zip(data["trains"], data["tests"], strict=True)
        ]


def myfm(data, clock):
    """The same for a factorisation machine of the same rank, with as many draws."""
    with clock:
        return list(map(_myfm_split, data["trains"], data["tests"]))


def _myfm_split(train, test):
    """Its features are the day, the user and their items, and the item and its users."""
    import numpy as np
    from myfm import MyFMRegressor, RelationBlock
    from scipy import sparse

    rows = np.concatenate([train[:, [0, 1, 3]], test]) // [1, 1, 86_400]
    users, items, days = (np.unique(column, return_inverse=True)[1] for column in rows.T)
    seen, asked = slice(len(train)), slice(len(train), None)
    shape = users.max() + 1, items.max() + 1
    rated = sparse.csr_matrix((np.ones(len(train)), (users[seen], items[seen])), shape)
    sides = [
        sparse.hstack([sparse.eye(m.shape[0]), m.multiply(m.sum(1).A.clip(1) ** -0.5)], "csr")
        for m in (rated, rated.T)
    ]
    dates = sparse.eye(days.max() + 1, format="csr")[days]

    def blocks(part):
        return [RelationBlock(users[part], sides[0]), RelationBlock(items[part], sides[1])]

    groups = [dates.shape[1], *shape, *shape[::-1]]
    model = MyFMRegressor(rank=10, random_seed=0).fit(
        dates[seen], train[:, 2], blocks(seen), n_iter=180, n_kept_samples=150, group_shapes=groups
    )
    return model.predict(dates[asked], blocks(asked)).clip(train[:, 2].min(), train[:, 2].max())


def our_lists(data, clock):
    """Ten items for each user. Without ratings, neither side has any to predict."""
    import pandas as pd

    from pulink import Recommender

    table = pd.DataFrame(data["history"], columns=["user", "item", "time"])
    with clock:
        lists = Recommender(n_jobs=1).fit(table).recommend(10)
    return lists[["user", "item"]].to_numpy(int)


def our_new_user(data, clock):
    """A loaded model's first answer: ten items and their ratings, for a new user with 20 rows."""
    from pathlib import Path

    from pulink import Recommender, read_ratings

    table, saved = read_ratings(data["file"]), Path(f"{Path(data['file']).stem}.pulink")
    own = table["user"] == table["user"][0]
    if not saved.exists():  # a run is repeated, in a folder of its own
        Recommender(n_jobs=1).fit(table[~own]).save(saved)
    model, history = Recommender.load(saved), table[own].head(20)
    with clock:
        lists = model.recommend(10, history=history)
    return lists["item"].to_numpy(int)


def implicit_als(data, clock, **settings):
    import numpy as np
    from implicit.cpu.als import AlternatingLeastSquares
    from scipy import sparse

    model = AlternatingLeastSquares(num_threads=1, random_state=0, **settings)
    with clock:
        (users, rows), (items, columns) = (
            np.unique(ids, return_inverse=True) for ids in data["history"].T[:2]
        )
        rated = sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns)))
        model.fit(rated, show_progress=False)
        best, _ = model.recommend(np.arange(len(users)), rated, N=10)
    return np.column_stack([users.repeat(10), items[best.ravel()]])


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
