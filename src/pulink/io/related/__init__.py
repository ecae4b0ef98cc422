"""Joining related networks to a graph."""
