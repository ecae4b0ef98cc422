"""Oversampling by natural neighbours."""
