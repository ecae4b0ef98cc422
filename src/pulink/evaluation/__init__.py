"""The link paper's experiments: samples, folds, scores and metrics."""
