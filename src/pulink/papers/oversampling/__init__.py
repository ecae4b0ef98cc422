"""The second paper's comparison of samplers."""
