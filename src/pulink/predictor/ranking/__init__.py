"""Scoring pairs, finding the best of them, and listing those."""
