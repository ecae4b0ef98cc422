"""Member 9 is not club 9: whether two columns of numbers count one set of nodes, or two."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.cells import to_numbers
from pulink.io.formats.edge_list import EdgeList
from pulink.io.tables.questions import question
from pulink.io.tables.vocabulary import are_pair

# Rows past one column's largest number that raise the doubt. Fewer do beside a row like `7 7`.
_BEYOND, _BEYOND_WITH_LOOPS = 10, 6


def check_numberings(edges: EdgeList) -> None:
    """Ask where a number is in both columns, and may mean another node in each."""
    ends = [end.dictionary_encode() for end in (edges.sources, edges.targets)]
    if not all(
        2 * np.isfinite(to_numbers(e.dictionary[:200])).sum() > len(e.dictionary[:200])
        for e in ends
    ):
        return
    first, second = edges.end_names or ("the first column", "the second")
    if edges.end_names:
        suspect = first != second and not are_pair(first, second, either=True)
    else:
        suspect = are_two_numberings(*ends)
    few, many = sorted((end.dictionary for end in ends), key=len)
    if suspect and len(shared := few.filter(pc.is_in(few, many))):
        readings = {
            "--bipartite": "they are two nodes, as each column numbers its own kind",
            "--no-bipartite": "they are one node",
        }
        raise question(edges.name, f"{shared[0]} is in both {first} and {second}", readings)


def are_two_numberings(*ends: pa.DictionaryArray) -> bool:
    """Whether one column's numbers go on past the other's, and the two meet only as by chance."""
    ids = [np.nan_to_num(to_numbers(end.dictionary)) for end in ends]
    low, high = sorted(ids, key=np.max)
    if low.max() == high.max() or low.max() < high.min():
        return False
    u, v = (numbers[np.asarray(end.indices)] for numbers, end in zip(ids, ends, strict=True))
    inside = np.maximum(u, v) <= low.max()
    if (~inside).sum() < (_BEYOND_WITH_LOOPS if (u == v).any() else _BEYOND):
        return False
    density = (high <= low.max()).sum() / (np.ptp(low) + 1)
    same_few = np.isin(low, high).mean() > 10 * density  # the same ids, out of very many
    return not (same_few or any(_signs_of_one_numbering(u[inside], v[inside])))


def _signs_of_one_numbering(u: np.ndarray, v: np.ndarray) -> Iterator[bool]:
    """Patterns that two independent numberings would not give."""
    yield len(u) > _BEYOND and min((u < v).sum(), (u > v).sum()) <= len(u) / 8  # a fixed order
    if not len(u):
        return
    ids, places = np.unique(np.r_[u, v], return_inverse=True)
    keys = np.unique(places[: len(u)] * len(ids) + places[len(u) :])
    u, v = np.divmod(keys, len(ids))
    leaving, arriving = (np.bincount(end, minlength=len(ids)) for end in (u, v))
    size = np.ptp(ids) + 1  # each column has gaps, and the other fills every one
    yield size == len(ids) and (leaving == 0).sum() * (arriving == 0).sum() >= 5 * size
    loops, expected = (u == v).sum(), -np.expm1(-leaving * arriving / len(keys)).sum()
    yield loops > 3 * expected + 10  # far more rows like `7 7` than by chance
    yield (loops == 0 and expected >= 5) or loops < expected - 4 * np.sqrt(expected)  # far fewer
    expected = -np.expm1(-leaving[v] * arriving[u] / len(keys)).sum()
    both_ways = np.isin(v * len(ids) + u, keys).sum() - loops
    yield both_ways > min(3 * expected + 10, 0.9 * (len(keys) - loops))
