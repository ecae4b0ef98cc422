"""What pulink's own validation promised, beside what came true."""

import numpy as np
import pandas as pd

from pulink.evaluation.verdict import MODEL
from pulink.graph.graph import Graph
from pulink.io.lookup import locate
from pulink.predictor.model import LinkPredictor
from pulink.study.scoring import predictor_seed

DEPTHS = (100, 1000)


def validated_and_real(observed: Graph, found: np.ndarray, seed: int) -> pd.DataFrame:
    """At each depth of a user's list, its precision on the links `found` since.

    Each line also has validation's verdict, and its average precision over the best baseline's.
    """
    model = LinkPredictor(random_state=predictor_seed(seed, 0)).fit(observed)
    validation = model.validate(brief=True)
    validated, precisions = validation.metrics[MODEL], validation.metrics.loc["average_precision"]
    links, keys = model.rank_links(max(DEPTHS)), observed.pairs.keys
    right = np.isin(keys(locate(links, observed)[0]), keys(found))
    return pd.DataFrame(
        {
            "top": top,
            "validated": validated[f"precision_at_{top}"],
            "claimed": links.probability[:top].astype(float).mean(),
            "real": right[:top].mean() if top <= len(links) else np.nan,
            "validated_ratio": precisions[MODEL] / precisions.drop(MODEL).max(),
            "validated_outcome": validation.outcome,
        }
        for top in DEPTHS
    )
