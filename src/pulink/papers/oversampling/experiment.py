"""The oversampler against none, SMOTE and ADASYN, before a support vector machine."""

import numpy as np
import pandas as pd
from imblearn.metrics import geometric_mean_score
from imblearn.over_sampling import ADASYN, SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from pulink.files import StrPath
from pulink.imbalance.oversampler import NaturalNeighborOversampler
from pulink.papers.oversampling.names import OURS
from pulink.seeds import derive_seed

SAMPLERS = {"none": None, "SMOTE": SMOTE, "ADASYN": ADASYN, OURS: NaturalNeighborOversampler}


def read_keel(path: StrPath) -> tuple[np.ndarray, np.ndarray]:
    """A KEEL file's features, nominal ones one-hot, and whether each row is positive."""
    table = pd.read_csv(path, comment="@", header=None, skipinitialspace=True)
    classes = table.pop(table.columns[-1]).str.strip()
    return pd.get_dummies(table).to_numpy(float), (classes == "positive").to_numpy()


def read_bundled() -> tuple[np.ndarray, np.ndarray]:
    """scikit-learn's breast cancer data, in which the malignant cases are the fewer."""
    points, benign = load_breast_cancer(return_X_y=True)
    return points, benign == 0


def compare_samplers(
    points: np.ndarray, rare: np.ndarray, *, name: str, folds: int, repeats: int, seed: int
) -> pd.DataFrame:
    """Each sampler's scores on each fold. Scaling and sampling see the training rows only."""
    splitter = RepeatedStratifiedKFold(
        n_splits=folds, n_repeats=repeats, random_state=derive_seed(seed, "folds", name)
    )
    records = []
    for fold, (train, test) in enumerate(splitter.split(points, rare)):
        for label, kind in SAMPLERS.items():
            sampler = kind and kind(random_state=derive_seed(seed, "sampler", name, fold))
            model = make_pipeline(StandardScaler(), sampler, SVC()).fit(points[train], rare[train])
            margins = model.decision_function(points[test])
            records.append(
                {
                    "set": name,
                    "sampler": label,
                    "fold": fold,
                    "F1": f1_score(rare[test], margins > 0),
                    "G-mean": geometric_mean_score(rare[test], margins > 0),
                    "AUC": roc_auc_score(rare[test], margins),
                }
            )
    return pd.DataFrame(records)
