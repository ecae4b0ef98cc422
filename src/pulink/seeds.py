"""Seeds that depend on what is computed, never on job order or core count."""

import hashlib


def derive_seed(seed: int, *labels: object) -> int:
    """A 32-bit seed for the piece of work that `labels` name."""
    key = "/".join(str(part) for part in (seed, *labels))
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4])
