"""The files of a run: its table, summary, verdict and page."""
