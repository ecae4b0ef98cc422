"""Questions about the links that are known: which will repeat, and which may be false."""
