"""What pulink's own validation promised, beside what came true."""

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.lookup import locate
from pulink.predictor.model import LinkPredictor
from pulink.study.scoring import predictor_seed

DEPTHS = (100, 1000)


def validated_and_real(observed: Graph, found: np.ndarray, seed: int) -> pd.DataFrame:
    """At each depth of a user's list, its precision on the links `found` since."""
    model = LinkPredictor(random_state=predictor_seed(seed, 0)).fit(observed)
    validated = model.validate(brief=True).metrics["pulink"]
    links, keys = model.rank_links(max(DEPTHS)), observed.pairs.keys
    right = np.isin(keys(locate(links, observed)[0]), keys(found))
    return pd.DataFrame(
        {
            "top": top,
            "validated": validated[f"precision_at_{top}"],
            "claimed": links.probability[:top].astype(float).mean(),
            "real": right[:top].mean() if top <= len(links) else np.nan,
        }
        for top in DEPTHS
    )
