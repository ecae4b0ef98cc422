"""Positive-unlabeled strategies. They only index rows, so they wrap any classifier."""
