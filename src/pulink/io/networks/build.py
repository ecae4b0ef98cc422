"""From a source's rows to a graph, with each link once."""

from dataclasses import replace
from typing import Any

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.io.formats.edge_list import EdgeList, counted
from pulink.io.ids import id_notes, number_ids
from pulink.io.tables.questions import question

MIN_TIMES = 3  # a past to learn from, the links that followed it, and later ones to validate on


def build_graph(edges: EdgeList, options: LinkOptions) -> Graph:
    """A pair with rows of both kinds is a link: one negative result does not undo a positive."""
    bipartite = edges.has_two_sides(options)
    directed = bool(options.directed and not bipartite)
    sides, ends = _number_ends(edges, bipartite)
    ids, notes = np.concatenate(sides), list(edges.notes)
    weights, linked = _weights(edges, options, notes)
    times = _times(edges, linked, options, notes)

    rows = np.flatnonzero(ends[0] != ends[1])
    if loops := len(linked) - len(rows):
        notes.append(f"Dropped {counted(loops, 'self-loop')}.")
    u, v = ends[0][rows], ends[1][rows]
    if directed and (back := np.broadcast_to(edges.mutual, linked.shape)[rows]).any():
        notes.append(f"Read {counted(back.sum(), 'undirected link')} as leading both ways.")
        u, v, rows = np.r_[u, v[back]], np.r_[v, u[back]], np.r_[rows, rows[back]]
    turned = (u > v) & (not directed)
    keys = u * len(ids) + v if directed else np.minimum(u, v) * len(ids) + np.maximum(u, v)
    kept = linked[rows] & (True if times is None else ~np.isnan(times[rows]))
    if not kept.any():
        raise InputError(" ".join([f"{edges.name} holds no link between two nodes.", *notes]))

    data = (None if values is None else values[rows[kept]] for values in (weights, times))
    links, totals, events = _merge(keys[kept], turned[kept], *data)
    if np.isinf(totals).any():
        raise InputError(f"{edges.name}: a link's weights are too large to add up. Rescale them")
    if repeats := kept.sum() - len(links):
        either = "" if directed else ", in either direction"
        notes.append(f"Merged {counted(repeats, 'repeat')} of a link{either}.")
    varied = not options.ignores_weights and np.ptp(totals) > 1e-9 * totals[0]
    if varied and weights is None:
        notes.append("Weighted each link by its number of rows. --weight none turns that off.")
    elif varied:
        named = "" if edges.weight_name == "weight" else f" from {edges.weight_name}"
        notes.append(f"Read the links' weights{named}.")
    if events and edges.times:
        events = events._replace(dated=edges.times.dated)

    denied = np.unique(keys[~linked[rows]])
    non_links = denied[find(denied, links) < 0]
    if disputed := len(denied) - len(non_links):
        notes.append(f"Kept {counted(disputed, 'link')} that another row marks as no link.")
    labels = [edges.labels.get(node, "") for node in ids] if edges.labels else None
    notes += [note for side in sides for note in id_notes(side)]
    leaving, arriving = (np.bincount(end[kept], minlength=len(ids)) > 0 for end in (u, v))
    notes += _shape_notes(edges, options, leaving, arriving, len(links))
    graph = Graph(
        ids,
        np.column_stack(np.divmod(links, len(ids))),
        len(sides[0]) if bipartite else None,
        tuple(notes),
        directed=directed,
        non_links=np.column_stack(np.divmod(non_links, len(ids))),
        weights=totals if varied else None,
        events=events,
        labels=None if labels is None else np.array(labels, object),
        end_names=edges.end_names,
        read_with=_as_stored(options, edges),
    )
    if events and (count := len(np.unique(graph.first_times))) < MIN_TIMES:
        raise InputError(
            f"{edges.name}: too few distinct times. Its links first appear at "
            f"{counted(count, 'time')}, and learning from the past takes at least {MIN_TIMES}. "
            "Leave out --time"
        )
    return graph


def _as_stored(options: LinkOptions, edges: EdgeList) -> dict[str, Any]:
    """The options as JSON holds them, with the ends by number, for files without the header."""
    columns = [i + 1 for i in edges.columns] if options.columns else None
    where = options.written_conditions
    if options.target is not None and edges.relations is not None:
        where.append(f"{options.relation or 2}={options.target}")  # SIF has it in column 2
    given = replace(
        options, columns=columns, where=where or None, relation=None, target=None
    ).given()
    return {k: v.item() if isinstance(v, np.generic) else v for k, v in given.items()}


def _weights(
    edges: EdgeList, options: LinkOptions, notes: list[str]
) -> tuple[np.ndarray | None, np.ndarray]:
    """Each row's weight, and whether it is a link. Below 0 may be a foe, so the user must say."""
    weights, name = edges.weights, edges.weight_name
    if weights is None or options.ignores_weights or not np.isfinite(weights).any():
        return None, np.ones(len(edges.sources), bool)
    if options.weight is None and (negative := (weights < 0).sum()):
        readings = {
            f"--weight {edges.weight_column or name}": "only the rows above 0 are links",
            "--weight none": "every row is a link",
        }
        raise question(edges.name, f"{name} is negative in {counted(negative, 'row')}", readings)
    linked, unknown = ~(weights <= 0), ~np.isfinite(weights)
    if not linked.all():
        notes.append(f"Took {counted((~linked).sum(), 'row')} for known non-links, by {name}.")
    if unknown.any():
        notes.append(f"Gave {counted(unknown.sum(), 'row')} without a {name} the median.")
        known = weights[linked & ~unknown]
        weights = np.where(unknown, np.median(known) if len(known) else 1, weights)
    return None if (weights[linked] == 1).all() else weights, linked


def _times(
    edges: EdgeList, linked: np.ndarray, options: LinkOptions, notes: list[str]
) -> np.ndarray | None:
    if edges.times is None:
        if options.time is not None:
            raise InputError(f"{edges.name} is in a format that holds no times for --time")
        return None
    notes.append(edges.times.note)
    times = edges.times.values
    if not (missing := (np.isnan(times) & linked).sum()):
        return times
    rows = f"{counted(missing, 'row')} without a time"
    if options.skip_missing:
        notes.append(f"Dropped {rows}.")
        return times
    if missing > linked.sum() / 10:
        raise InputError(f"{edges.name} has {rows}. Fill it in, or drop them with --skip-missing")
    notes.append(f"Counted {rows} among the oldest, so that they are known but never forecast.")
    return np.nan_to_num(times, nan=np.nanmin(times))


def _merge(
    keys: np.ndarray, turned: np.ndarray, weights: np.ndarray | None, times: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray, Events | None]:
    """The distinct keys, the sum of each one's rows, and those rows as events."""
    both_ways = 2 * keys + turned
    if weights is None and times is None:
        both_ways.sort()
    else:
        order = _argsort(keys) if times is None else np.lexsort([times, keys])
        both_ways = both_ways[order]
        weights, times = (None if a is None else a[order] for a in (weights, times))
    keys = both_ways >> 1
    new = np.r_[True, keys[1:] != keys[:-1]]
    apart = new if times is None else new | np.r_[True, times[1:] != times[:-1]]
    kept = np.ones(len(keys), bool)
    kept[_mirrors(apart, both_ways, weights)] = False
    edge = new.cumsum()[kept] - 1
    weights = np.ones(len(edge)) if weights is None else weights[kept]
    events = None if times is None else Events(edge, times[kept], weights)
    if events:
        events = events.subset(np.argsort(events.time, kind="stable"))
    return keys[new], np.bincount(edge, weights), events


def _argsort(keys: np.ndarray) -> np.ndarray:
    """Sorting each key with its row number in the low bits is several times as fast."""
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    return np.sort(keys << bits | np.arange(len(keys))) & ((1 << bits) - 1)


def _mirrors(starts: np.ndarray, both_ways: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """The rows that merely list a link backwards, among runs of rows with one link and time.

    They do if both directions add up alike in all such runs, or in one of two unweighted rows.
    """
    rows = np.flatnonzero(~(starts & np.roll(starts, -1)))
    run, turned = starts[rows].cumsum() - 1, both_ways[rows] & 1
    values = None if weights is None else weights[rows]
    forth, back = np.bincount(2 * run + turned, values, 2 * len(rows)).reshape(-1, 2).T
    mirrored = (forth > 0) & (back > 0)
    if not np.allclose(forth[mirrored], back[mirrored], atol=0):
        mirrored &= (forth + back == 2) & (weights is None)
    return rows[mirrored[run] & (turned == 1)]


def _shape_notes(
    edges: EdgeList, options: LinkOptions, leaving: np.ndarray, arriving: np.ndarray, n_links: int
) -> list[str]:
    """Hints, from which nodes a link leaves and at which one arrives."""
    one_kind = not edges.has_two_sides(options)
    isolated = (~leaving & ~arriving).sum()
    two_sided = not (leaving & arriving).any() and 1 < leaving.sum() < n_links
    notes = {
        f"Kept {counted(isolated, 'node')} without a link.": isolated,
        "The source says that its links are directed. Pass --directed to rank u to v apart from "
        "v to u.": edges.directed and one_kind and options.directed is None,
        "Ignored --directed: the two sides already tell a link's ends apart.": (
            options.directed and not one_kind
        ),
        "No id is in both columns. If they are two kinds of node, pass --bipartite.": (
            two_sided and options.bipartite is None and edges.bipartite is None
        ),
    }
    return [note for note, holds in notes.items() if holds]


def _number_ends(edges: EdgeList, bipartite: bool) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Each side's ids in order, and the node numbers at each row's two ends."""
    sources, targets = (end.dictionary_encode() for end in (edges.sources, edges.targets))
    if bipartite:
        left, u = number_ids(sources.dictionary, edges.nodes[0])
        right, v = number_ids(targets.dictionary, edges.nodes[1])
        sides, v = [left, right], v + len(left)
    else:
        ids, u = number_ids(sources.dictionary, targets.dictionary, *edges.nodes)
        sides, v = [ids], u[len(sources.dictionary) :]
    return sides, [u.take(sources.indices), v.take(targets.indices)]
