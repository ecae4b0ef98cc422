"""How far to trust a ranking: tests beside the baselines, and probabilities."""
