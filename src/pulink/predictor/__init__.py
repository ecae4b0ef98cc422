"""Ranking the missing links of a network, and saying how far to trust the ranking."""
