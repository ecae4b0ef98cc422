"""Recommendations from ratings, ranked by the link predictor."""
