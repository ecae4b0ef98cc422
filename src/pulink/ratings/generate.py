"""Made-up star ratings, for runs that need no download."""

import numpy as np
import pandas as pd

TASTES = 3
NOISE = 0.7


def generate_ratings(n_users: int, n_items: int, n_ratings: int, seed: int) -> pd.DataFrame:
    """Ratings of 1 to 5 in distinct cells, from biases, tastes and noise. Low ones are rare."""
    random = np.random.default_rng(seed)
    users, items = np.divmod(random.choice(n_users * n_items, n_ratings, replace=False), n_items)
    scores = random.normal(3.55, NOISE, n_ratings)
    scores += random.normal(0, 0.4, n_users)[users]
    scores += random.normal(0, 0.5, n_items)[items]
    for _ in range(TASTES):
        scores += random.normal(0, 0.6, n_users)[users] * random.normal(0, 0.6, n_items)[items]
    columns = {"user": users, "item": items, "rating": scores.round().clip(1, 5)}
    return pd.DataFrame(columns, copy=False)
