"""Fit on a fold's training pairs and score its test pairs. Peers build the matrix on the clock."""

import numpy as np

BAGS = 10


def features(data, part):
    return data["embedding"][data[part]].reshape(len(data[part]), -1)


def ours(data, clock, classifier, method=None, trees=None, n_jobs=1):
    import pulink

    forest = {"n_estimators": trees, "n_jobs": n_jobs, "random_state": 0} if trees else {}
    model = getattr(pulink, classifier)(data["embedding"], **forest)
    if method:
        model = getattr(pulink, method)(model, random_state=0)
    with clock:
        return model.fit(data["train"], data["observed"]).score_samples(data["test"])


def sklearn_forest(data, clock, trees):
    return _on_matrix(data, clock, _sklearn_classifier("PairForest", trees))


def intelex_forest(data, clock, trees):
    from sklearnex.ensemble import RandomForestClassifier

    return _on_matrix(data, clock, RandomForestClassifier(trees, n_jobs=1, random_state=0))


def pulearn_cell(data, clock, classifier, method, trees=None):
    from pulearn import BaggingPuClassifier, ElkanotoPuClassifier

    base = _sklearn_classifier(classifier, trees)
    if method == "StandardPU":
        return _on_matrix(data, clock, ElkanotoPuClassifier(base, random_state=0))
    # pulearn passes a bag as weights on all rows; this keeps each tree's bootstrap a bag's size.
    base.set_params(max_samples=1.0)
    size = int(data["observed"].sum())
    bags = BaggingPuClassifier(base, BAGS, max_samples=size, oob_score=False, random_state=0)
    return _on_matrix(data, clock, bags)


def sklearn_cell(data, clock, classifier, method, trees):
    """pulearn has no two-step method, so ours drives scikit-learn's classifier."""
    import pulink

    model = getattr(pulink, method)(_sklearn_classifier(classifier, trees), random_state=0)
    return _on_matrix(data, clock, model)


def _on_matrix(data, clock, model):
    with clock:
        model.fit(features(data, "train"), data["observed"].astype(int))
        return model.predict_proba(features(data, "test"))[:, 1]


def _sklearn_classifier(classifier, trees):
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.svm import LinearSVC

    everything = _AllRows()  # one fit, calibrated on its own training rows, as in PairSVM
    return {
        "PairForest": RandomForestClassifier(trees, random_state=0),
        "PairLogistic": LogisticRegression(),
        "PairSVM": CalibratedClassifierCV(LinearSVC(), cv=everything),
        "PairNaiveBayes": GaussianNB(),
    }[classifier]


class _AllRows:
    def split(self, X, y):
        yield np.arange(len(X)), np.arange(len(X))

    def get_n_splits(self, *_):
        return 1
