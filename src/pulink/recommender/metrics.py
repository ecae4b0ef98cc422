"""Moved to `pulink.evaluation.ndcg`."""

from pulink.evaluation.ndcg import list_hits, ndcg, normalised_gain

__all__ = ["list_hits", "ndcg", "normalised_gain"]
