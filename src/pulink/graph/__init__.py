"""The graph model, which pairs may link, statistics and baselines."""
