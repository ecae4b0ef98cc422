"""Oversampling by natural neighbours, and the experiments on it."""
