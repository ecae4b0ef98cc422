"""How much each user's ratings swing over time."""

import pandas as pd

from pulink.io.ratings import in_time_order
from pulink.ratings.ranges import range_sum


def user_range_sums(ratings: pd.DataFrame) -> pd.DataFrame:
    """Each user's range sum, and its mean over runs of two ratings or more."""
    ratings = in_time_order(ratings)
    values = ratings["rating"]
    if (values % 1 == 0).all():
        values = values.map(int)
    table = values.groupby(ratings["user"]).agg(ratings="size", range_sum=range_sum).reset_index()
    runs = table["ratings"] * (table["ratings"] - 1) / 2
    return table.assign(mean_range=table["range_sum"].astype(float) / runs)
