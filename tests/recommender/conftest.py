import numpy as np
import pandas as pd
import pytest

from pulink import Recommender
from pulink.recommender.histories import ratings_graph


@pytest.fixture(scope="session")
def table():
    """Users who each work through a run of a series, skipping some parts and liking even ones."""
    random = np.random.default_rng(0)
    steps = random.integers(1, 4, (120, 15)).cumsum(axis=1)
    items = ((random.integers(150, size=(120, 1)) + steps) % 150).ravel()
    columns = {
        "user": np.arange(120).repeat(15).astype(str),
        "item": items.astype(str),
        "rating": 4 - 2 * (items % 2) + random.integers(-1, 2, len(items)),
        "time": 1000 * steps.ravel(),
    }
    return pd.DataFrame(columns).sample(frac=1, random_state=0, ignore_index=True)


@pytest.fixture(scope="session")
def model(table):
    return Recommender().fit(table)


@pytest.fixture(scope="session")
def lists(model):
    return model.recommend()


@pytest.fixture(scope="session")
def graph(table):
    return ratings_graph(table)
