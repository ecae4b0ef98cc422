"""GraphML, GEXF and GML as nodes and links with attributes, all as text.

networkx refuses a whole file for mixed directions, an old namespace or one odd attribute.
"""

import html
import re
from collections.abc import Callable, Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pulink.errors import InputError
from pulink.io.formats.attributed import Attributed
from pulink.io.formats.edge_list import counted

_GML_TOKEN = re.compile(r'#.*|"[^"]*"|[\[\]]|[^\s\[\]]+')
_Reader = Callable[[Element], dict[str, str]]  # gives a node's or an edge's attributes


def parse_xml(data: bytes, name: str, kind: str, spells: bool = False) -> Attributed:
    """GraphML or GEXF, with any nested graphs flattened. The XML names its own encoding.

    With `spells`, a GEXF edge is listed once for each time at which it appears.
    """
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (SyntaxError, ValueError, LookupError) as error:
        raise InputError(f"{name} is not a whole {kind} file: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if len(graphs := root.findall("graph")) != 1 or root.find(".//hyperedge") is not None:
        raise InputError(
            f"{name} holds several graphs, none, or hyperedges. Export one plain graph"
        )
    (graph,) = graphs
    read = _graphml_reader(root) if kind == "GraphML" else _gexf_reader(graph)
    default = graph.get("edgedefault") or graph.get("defaultedgetype")
    listed = [(e, time) for e in graph.iter("edge") for time in _times(e)[: None if spells else 1]]
    try:
        nodes = {node.attrib["id"]: read(node) for node in graph.iter("node")}
        edges = [(e.attrib["source"], e.attrib["target"], read(e) | time) for e, time in listed]
    except KeyError as error:
        raise InputError(f"{name} is not a whole {kind} file: an element lacks {error}") from None
    kinds = (edge.get("directed") or edge.get("type") or default for edge, _ in listed)
    notes = () if edges else (_no_edges("<edge>", (f"<{child.tag}>" for child in graph)),)
    return Attributed(nodes, edges, [kind not in ("true", "directed") for kind in kinds], notes)


def _times(edge: Element) -> list[dict[str, str]]:
    """When a GEXF edge appears, under both names that the format has for that."""
    spells = edge.findall("spells/spell") or edge.findall("slices/slice") or [edge]
    times = [
        spell.get("timestamp") or spell.get("start") or spell.get("startopen") for spell in spells
    ]
    times = re.findall(r'[^<>\[\],"\s][^<>\[\],"]*', edge.get("timestamps", "")) or times
    times = re.findall(r'[\[(]\s*"?([^,"]+)', edge.get("intervals", "")) or times
    return [{"timestamp": time, "start": time} if time else {} for time in times]


def _graphml_reader(root: Element) -> _Reader:
    keys = list(root.iter("key"))
    names = {key.get("id"): key.get("attr.name") for key in keys}
    defaults = {
        tag: {
            key.get("attr.name"): key.findtext("default")
            for key in keys
            if key.get("for", "all") in (tag, "all") and key.findtext("default")
        }
        for tag in ("node", "edge")
    }

    def read(element: Element) -> dict[str, str]:
        values = dict(defaults[element.tag])
        for data in element.findall("data"):
            key = data.get("key")
            values[names.get(key, key)] = (data.text or "").strip()
            for drawn in data.iter("NodeLabel"):  # yEd's
                values["label"] = values.get("label") or " ".join((drawn.text or "").split())
        return {key: value for key, value in values.items() if key and value}

    return read


def _gexf_reader(graph: Element) -> _Reader:
    names = {
        (group.get("class"), attribute.get("id")): attribute.get("title")
        for group in graph.findall("attributes")
        for attribute in group
    }

    def read(element: Element) -> dict[str, str]:
        values = {k: v for k, v in element.attrib.items() if k not in ("id", "source", "target")}
        for value in element.findall("attvalues/attvalue"):
            key = value.get("for") or value.get("id", "")
            values[names.get((element.tag, key)) or key] = value.get("value", "")
        return values

    return read


def parse_gml(text: str, name: str) -> Attributed:
    """Keys, each with a value or a bracketed list of more keys. Only the outer lists are kept."""
    tokens = (token for token in _GML_TOKEN.findall(text) if token[0] != "#")
    found: dict[str, list[dict[str, str]]] = {"graph": [], "node": [], "edge": []}
    stack: list[dict[str, str]] = [{}]
    outer_keys, nested_edges = [], 0
    for key in tokens:
        if key == "]" and len(stack) > 1:
            stack.pop()
        elif (value := next(tokens, "]")) == "[":
            stack.append({})
            if key in found and len(stack) == (2 if key == "graph" else 3):
                found[key].append(stack[-1])
            elif key == "edge":
                nested_edges += 1
            if len(stack) == 3:
                outer_keys.append(key)
        elif value == "]" or not key[0].isalpha():
            raise InputError(f"{name} is not a whole GML file: {key[:40]!r} has no value")
        else:
            stack[-1][key] = html.unescape(value.strip('"'))
    if len(stack) > 1:
        raise InputError(f"{name} is not a whole GML file: a [ is never closed")
    if (count := len(found["graph"])) != 1:
        raise InputError(f"{name} must have one outermost `graph [ ... ]`, and has {count}")
    try:
        nodes = {node.pop("id"): node for node in found["node"]}
        edges = [(edge.pop("source"), edge.pop("target"), edge) for edge in found["edge"]]
    except KeyError as error:
        raise InputError(f"{name} is not a whole GML file: a node or edge lacks {error}") from None
    notes = [] if edges else [_no_edges("`edge [ ... ]`", (f"`{key}`" for key in outer_keys))]
    if nested_edges:
        notes.append(
            f"Skipped {counted(nested_edges, 'edge')} not directly inside `graph [ ... ]`."
        )
    mutual = found["graph"][0].get("directed") != "1"
    return Attributed(nodes, edges, [mutual] * len(edges), tuple(notes))


def _no_edges(edge: str, children: Iterable[str]) -> str:
    """What a graph has in place of edges."""
    others = ", ".join(child[:40] for child in list(dict.fromkeys(children))[:5])
    return f"Its graph has no {edge}" + (f", only {others}." if others else ".")
