"""A generated network of Hetionet's size: 47,031 nodes and 2.25 million links in 24 relations."""

import re

import numpy as np
import pandas as pd

NODES = {"A": 402, "BP": 11381, "CC": 1391, "C": 1552, "D": 137, "G": 20945, "MF": 2884}
NODES |= {"PW": 1822, "PC": 345, "SE": 5734, "S": 438}
# A relation's name holds its two kinds of node: CtD is "compound treats disease".
LINKS = {"AdG": 102240, "AeG": 526407, "AuG": 97848, "CbG": 11571, "CcSE": 138944, "CdG": 21102}
LINKS |= {"CpD": 390, "CrC": 6486, "CtD": 755, "CuG": 18756, "DaG": 12623, "DdG": 7623}
LINKS |= {"DlA": 3602, "DpS": 3357, "DrD": 543, "DuG": 7731, "GcG": 61690, "GiG": 147164}
LINKS |= {"GpBP": 559504, "GpCC": 73566, "GpMF": 97222, "GpPW": 84372, "GrG": 265672, "PCiC": 1029}
GROUPS = 30
WITHIN = 0.4  # the share of the draws that stay within a group


def triples() -> pd.DataFrame:
    """Nodes differ widely in degree, and every relation favours the same groups of them."""
    rng, parts = np.random.default_rng(0), []
    weights = {kind: rng.lognormal(size=count) for kind, count in NODES.items()}
    for relation, count in LINKS.items():
        first, second = re.split("[a-z]", relation)
        u, v = (
            rng.choice(NODES[kind], 4 * count, p=weights[kind] / weights[kind].sum())
            for kind in (first, second)
        )
        near = v - v % GROUPS + u % GROUPS
        v = np.where((rng.random(len(v)) < WITHIN) & (near < NODES[second]), near, v)
        links = pd.DataFrame({"u": u, "v": v})[(u < v) | (first != second)].drop_duplicates()
        source, target = (
            f"{kind}::" + links[end][:count].astype(str)
            for kind, end in [(first, "u"), (second, "v")]
        )
        parts.append(pd.DataFrame({"source": source, "relation": relation, "target": target}))
    return pd.concat(parts, ignore_index=True)
