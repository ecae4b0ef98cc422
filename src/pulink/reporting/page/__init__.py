"""The offline page that goes with a ranking: its frame, its table and its pictures."""
