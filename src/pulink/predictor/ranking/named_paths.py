"""The path through the related networks that counts most for a pair, in words."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.related import Relation
from pulink.predictor.features.metapaths import followed
from pulink.predictor.features.relation_paths import STAY, Steps, heaviest_paths, path_weights
from pulink.threads import Threads


def named_paths(graph: Graph, pairs: np.ndarray, names: np.ndarray) -> np.ndarray:
    """For each pair, the heaviest path of its heaviest metapath, or None.

    In a bipartite graph a path starts on the left. `names` are those of the graph's own nodes.
    """
    assert graph.related is not None
    related, steps = graph.related, Steps(graph)
    names = np.append(names, np.where(related.labels == "", related.ids, related.labels))
    first = pairs[:, 0]
    pairs = pairs if graph.n_left is None else graph.pairs.canonical(pairs)
    metapaths = list(followed(graph, steps))
    best, heaviest = np.full(len(pairs), -1), np.zeros(len(pairs), np.float32)
    for number, metapath in enumerate(metapaths):
        weights = path_weights(steps.matrices(metapath), pairs, Threads())
        best[weights > heaviest], heaviest = number, np.maximum(weights, heaviest)

    texts = np.full(len(pairs), None)
    for number in np.unique(best[best >= 0]):
        metapath, (rows,) = metapaths[number], np.nonzero(best == number)
        middles = heaviest_paths(steps.matrices(metapath), pairs[rows])
        nodes = np.column_stack([pairs[rows, 0], middles, pairs[rows, 1]])
        clauses = []
        for step, start, end in zip(metapath, nodes.T, nodes.T[1:], strict=False):
            if step != STAY:
                relation = steps.relations[step // 2]
                either_way = step == 0 and graph.n_left is None and not graph.directed
                forward = _is_forward(relation, step, start, end) | either_way
                clauses.append((relation.name, names[start], names[end], forward))
        texts[rows] = _sentences(clauses, first[rows] == pairs[rows, 0])
    return texts


def _is_forward(relation: Relation, step: int, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Whether the user listed each link in the direction in which the path takes it."""
    if relation.directed:
        return np.full(len(start), step % 2 == 0)
    return relation.links[start, end] > 0


def _sentences(
    clauses: list[tuple[str, np.ndarray, np.ndarray, np.ndarray]], implied: np.ndarray
) -> np.ndarray:
    """Each link as the user listed it. Where the subject is `implied`, the row's source is it.

    Forward links read "binds A, which causes B", and others "binds A, and B binds A and treats C".
    """
    (name, start, end, forward), *others = clauses
    subject = np.where(implied, "", start + " ")
    text = np.where(forward, subject + f"{name} " + end, end + f" {name} " + start)
    for name, start, end, now in others:
        onward = np.where(forward, ", which", " and").astype(object) + f" {name} " + end
        text, forward = text + np.where(now, onward, ", and " + end + f" {name} " + start), now
    return text
