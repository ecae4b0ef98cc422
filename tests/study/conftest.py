from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import yaml
from scipy import sparse
from snakemake.utils import update_config

from pulink.config.settings import load_settings
from pulink.fetch import read_sources
from pulink.graph.data import Attribute, Events
from pulink.graph.graph import Graph

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def configured():
    """The settings, after some lines of a user's config."""

    def load(override="{}"):
        config = yaml.safe_load((ROOT / "config" / "config.yaml").read_text())
        update_config(config, yaml.safe_load(override))
        return load_settings(config, read_sources(ROOT / "resources" / "sources.tsv"))

    return load


@pytest.fixture(scope="session")
def graph():
    """Four communities of 30 nodes, with words that tell them apart, weights and times."""
    rng = np.random.default_rng(0)
    edges = np.array(sorted(nx.planted_partition_graph(4, 30, 0.3, 0.01, seed=0).edges))
    order = np.concatenate([rng.permutation(len(edges)), rng.integers(len(edges), size=100)])
    events = Events(order, np.sort(rng.random(len(order))), np.ones(len(order)))
    words = sparse.csr_array(np.eye(4, dtype=np.float32).repeat(30, axis=0))
    return Graph(
        np.array([f"n{node}" for node in range(120)], object),
        edges,
        notes=(f"Read {len(order)} rows.",),
        weights=np.bincount(order).astype(float),
        events=events,
        attributes=(Attribute("words", "words", words),),
    )
