"""Predicting ratings by probabilistic matrix factorisation."""
