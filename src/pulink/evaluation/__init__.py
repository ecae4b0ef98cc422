"""Holdouts, negatives, metrics and the rule for a win."""
