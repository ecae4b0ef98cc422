import numpy as np
import pandas as pd
import pytest

from pulink.evaluation.verdict import Verdict
from pulink.reporting.wording import judgement


@pytest.mark.parametrize(
    ("skills", "outcome", "words"),
    [
        ({"pulink": 0, "l3": 0}, "chance", "Do not rely on any"),
        ({"pulink": -1, "l3": 0}, "chance", "Do not rely on any"),
        ({"pulink": 0, "l3": 1}, "behind", "worse than paths of three"),
        ({"pulink": 0.1, "l3": 0.35}, "unreliable", "Do not rely on this"),
        ({"pulink": 1, "degree_product": 1}, "degree", "degree alone"),
        ({"pulink": 1, "l3": 1}, "level", "did not clearly beat paths of three"),
        ({"pulink": 2, "l3": 1, "degree_product": 0}, "ahead", "every simple score"),
    ],
)
def test_a_method_must_beat_chance_before_it_beats_another(skills, outcome, words):
    noise = np.random.default_rng(0).normal(size=(100, len(skills)))
    values = pd.DataFrame(noise - noise.mean(axis=0) + [*skills.values()], columns=[*skills])
    verdict = Verdict(values, above_chance=values)
    assert verdict.outcome == outcome
    assert words in judgement(outcome, "mrr", values.mean(), verdict.best_rival)
