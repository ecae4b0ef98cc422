"""Classifiers whose samples are rows of two node numbers."""
