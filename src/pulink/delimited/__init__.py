"""Delimited text, as people save it, to a table of strings."""
