"""Verdicts on claims, from paired results."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit


class Claim(NamedTuple):
    claim: str
    verdict: str
    evidence: str


def claim_of_gain(claim: str, gains: pd.Series, context: str) -> Claim:
    """Held if the 95% t interval of paired `gains` lies above zero; failed if it lies below."""
    reach = stdtrit(gains.count() - 1, 0.975) * gains.sem()
    low, high = gains.mean() - reach, gains.mean() + reach
    verdict = "held" if low > 0 else "did not hold" if high < 0 else "undecided"
    interval = f"95% interval {low:.4f} to {high:.4f}" if np.isfinite(reach) else "no interval"
    return Claim(claim, verdict, f"{context}; gain {gains.mean():.4f} ({interval})")
