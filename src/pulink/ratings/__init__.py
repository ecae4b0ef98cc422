"""Predicting ratings by probabilistic matrix factorisation, and the experiments on it."""
