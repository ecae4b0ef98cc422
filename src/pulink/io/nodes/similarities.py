"""Reading similarities: from a square matrix with names, or a list of scored pairs."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.headers import split_pair_header
from pulink.io.ids import find_ids, plain_numbers
from pulink.io.nodes.matching import Origin
from pulink.io.nodes.matrices import (
    CONVERT,
    SimilarityTable,
    read_matrix,
    read_scores,
    refuse_distances,
)
from pulink.io.nodes.values import read_numbers
from pulink.io.pairs import PairList, split_pairs
from pulink.io.sides import find_on_sides, named_side, stems
from pulink.io.tables.questions import header_question
from pulink.io.tables.read import read_table
from pulink.io.tables.table import Table
from pulink.io.tables.typed import frame_table
from pulink.io.tables.vocabulary import are_pair

_MOST_CHECKED = 3000  # nodes of a list that is put into a matrix, to tell distances
_CHANCE = 0.1  # the share of ids that two kinds of node may have in common
_SIMILARITIES = r"(?i)sim|tanimoto|jaccard|cosine|dice|ident|corr|pearson|spearman|overlap"
_SCORES = r"(?i)score|weight|^value$"
_DISTANCES = r"(?i)dist|dissim|diverg|(?<![a-z])rank$|cost|^[epq]\W?_?val"
_ONE_KIND = "A similarity compares nodes of one kind. Give links to another kind with --related"


def read_similarity(source: Any, graph: Graph, options: TableOptions) -> SimilarityTable:
    is_path = isinstance(source, str | os.PathLike)
    table = read_table(source, options) if is_path else _frame_table(source)
    scores = read_matrix(table, graph) or _read_list(table, graph)
    values, notes = scores.values, scores.notes
    if negative := int((values.data < 0).sum()):
        notes.append(f"Took the negative scores of {negative // 2:,} of its pairs as 0.")
    values.data[values.data < 0] = 0
    values.eliminate_zeros()
    if not values.nnz:
        raise InputError(f"{table.name} gives no two nodes a similarity above 0")
    return scores


def _frame_table(frame: Any) -> Table:
    import pandas as pd

    if isinstance(frame, np.ndarray) and frame.ndim == 2:
        return replace(frame_table(pd.DataFrame(frame), "the similarities"), names=())
    if isinstance(frame, pd.DataFrame) and set(map(str, frame.index)) == set(map(str, frame)):
        frame = frame.reset_index(names=frame.index.name or "", allow_duplicates=True)
    return frame_table(frame, "the similarities")


def _score_column(pairs: PairList) -> int | None:
    """The column that is called a similarity, or else one whose numbers show that they are."""
    table = pairs.table
    numeric = [i for i in pairs.others if read_numbers(table, i) is not None]
    if not numeric:
        if len(pairs.others) == 1 and not table.is_blank(pairs.others[0]):
            raise InputError(f"{table.name}: {table.label(pairs.others[0])} should hold numbers")
        return None
    upward = [i for i in numeric if not re.search(_DISTANCES, table.heading(i))]
    for names in (_SIMILARITIES, _SCORES):
        if named := [i for i in upward if re.search(names, table.heading(i))]:
            return named[0]
    if not upward:
        raise InputError(f"{table.name} holds distances, ranks or p-values. {CONVERT}")
    scores, own = read_scores(table, upward[0]), np.asarray(pc.equal(pairs.sources, pairs.targets))
    highest = own.any() and scores[own].min() >= np.nanmax(scores)
    if highest or (not table.heading(upward[0]) and np.nanmax(np.abs(scores)) <= 1):
        return upward[0]
    doubt = (
        "cannot tell which numbers are higher for nodes that are more alike. Convert a distance "
        "first, as 1 / (1 + distance)"
    )
    raise header_question(table, doubt, [{i: "similarity"} for i in upward[:3]], pairs.end_names)


def _refuse_two_kinds(pairs: PairList, graph: Graph, called_similarity: bool) -> None:
    """Links between two kinds of node, such as drugs and genes, are no similarities."""
    table, ends = pairs.table, (pairs.sources.unique(), pairs.targets.unique())
    if {named_side(graph, table.heading(end)) for end in pairs.ends} == {0, 1} and graph.n_left:
        raise InputError(f"{table.name}: its two columns are named for the two sides. {_ONE_KIND}")
    first, second = ((find_on_sides(ids, graph) >= 0).mean(axis=1) for ids in ends)
    shared = (find_ids(*ends) >= 0).sum() / min(map(len, ends))
    one_kind = max(shared, *np.minimum(first, second)) > _CHANCE
    newcomers = called_similarity and first.any() != second.any()
    if not (one_kind or newcomers or pc.equal(pairs.sources, pairs.targets).true_count):
        few = "hardly any" if shared else "no"
        raise InputError(
            f"{table.name}: its two columns share {few} id. {_ONE_KIND}. If one column holds new "
            "nodes of the other's kind, add a row that pairs a node with itself"
        )
    names = [table.heading(end) for end in pairs.ends]
    unlike = all(names) and not (stems(names[0]) & stems(names[1]) or are_pair(*names, either=True))
    if unlike and not called_similarity and all(map(table.is_numeric, pairs.ends)):
        raise InputError(
            f"{table.name}: {' and '.join(sorted(names))} may number two kinds of node. "
            f"{_ONE_KIND}. If they are of one kind, call the scores similarity"
        )


def _read_list(table: Table, graph: Graph) -> SimilarityTable:
    pairs = split_pairs(table := split_pair_header(table, graph), graph)
    called = any(re.search(_SIMILARITIES, table.heading(i)) for i in pairs.others)
    _refuse_two_kinds(pairs, graph, called)
    roles = dict.fromkeys(pairs.ends, "id")
    if (column := _score_column(pairs)) is None:
        scores, notes = np.ones(len(table)), ["It has no scores, so its pairs are equally alike."]
    else:
        scores, notes = read_scores(table, column), []
        roles[column] = "similarity"

    encoded = pa.concat_arrays([pairs.sources, pairs.targets]).dictionary_encode()
    plain = plain_numbers(encoded.dictionary).dictionary_encode()
    firsts = np.unique(np.asarray(plain.indices), return_index=True)[1]
    ids = encoded.dictionary.take(firsts)
    u, v = np.asarray(plain.indices)[np.asarray(encoded.indices)].reshape(2, -1)
    kept = (u != v) & ~np.isnan(scores)
    both = np.concatenate([u[kept], v[kept]]), np.concatenate([v[kept], u[kept]])
    sums, counts = (
        sparse.csr_array((np.tile(values, 2), both), (len(ids), len(ids)))
        for values in (scores[kept], np.ones(kept.sum()))
    )
    sums.data /= counts.data  # a pair that is listed twice gets the mean
    selves = scores[u == v]
    if 2 < len(selves) == len(ids) < _MOST_CHECKED and not selves.any():
        refuse_distances(sums.toarray(), table)
    id_name = re.sub(r"[\W_]*(\d|(?<=[\W_])[aA]|(?<=[a-z])A)$", "", table.label(pairs.ends[0]))
    origin = Origin(Path(table.name).name, id_name)
    return SimilarityTable(ids, sums.astype(np.float32), origin, table.describe(roles), notes)
