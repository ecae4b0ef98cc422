"""The second paper's experiments on ratings."""
