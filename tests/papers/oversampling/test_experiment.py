import numpy as np
import pandas as pd

from pulink.papers.oversampling.experiment import compare_samplers, read_bundled, read_keel
from pulink.papers.oversampling.tables import OURS, make_tables


def test_keel_files_are_read(tmp_path):
    path = tmp_path / "toy.dat"
    path.write_text(
        "@relation toy\n@attribute Sex {M, F}\n@data\nM, 0.5, negative\nF,2,positive \n"
    )
    points, rare = read_keel(path)
    assert points.tolist() == [[0.5, 0, 1], [2, 1, 0]]
    assert rare.tolist() == [False, True]


def test_the_bundled_positives_are_the_fewer():
    assert 0 < read_bundled()[1].mean() < 0.5


def test_random_labels_score_as_chance():
    """Sampling before the split would let new points give their parents away."""
    points = np.random.default_rng(0).normal(size=(400, 20))
    scores = compare_samplers(points, np.arange(400) < 60, name="noise", folds=3, repeats=1, seed=0)
    assert scores.groupby("sampler")["AUC"].mean().between(0.35, 0.65).tolist() == [True] * 4


def test_claims_are_paired_over_sets():
    scores = pd.DataFrame(
        {"set": f"set{at}", "sampler": sampler, "fold": 0, "F1": value, "G-mean": 1 - value}
        for at in range(4)
        for sampler, value in [("none", at / 5), (OURS, at / 4.9 + 0.05)]
    ).assign(AUC=0.5)
    claims, _ = make_tables(scores)["claims"]
    assert claims["verdict"].tolist() == ["held", "did not hold", "undecided"]
