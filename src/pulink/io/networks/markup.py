"""GraphML, GEXF and GML as nodes and links with attributes, all as text.

networkx refuses a whole file for mixed directions, an old namespace or one odd attribute.
"""

import html
import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pulink.errors import InputError
from pulink.io.networks.attributed import Attributed

_GML_TOKEN = re.compile(r'#.*|"[^"]*"|[\[\]]|[^\s\[\]]+')


def parse_xml(data: bytes, name: str, kind: str) -> Attributed:
    """GraphML or GEXF, with any nested graphs flattened. The XML names its own encoding."""
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (SyntaxError, ValueError, LookupError) as error:
        raise InputError(f"{name} is not a whole {kind} file: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if len(graphs := root.findall("graph")) != 1 or any(True for _ in root.iter("hyperedge")):
        raise InputError(
            f"{name} holds several graphs, none, or hyperedges. Export one plain graph"
        )
    (graph,) = graphs
    read = _graphml_reader(root) if kind == "GraphML" else _gexf_reader(graph)
    default = graph.get("edgedefault") or graph.get("defaultedgetype")
    try:
        nodes = {node.attrib["id"]: read(node) for node in graph.iter("node")}
        edges = [(e.attrib["source"], e.attrib["target"], read(e)) for e in graph.iter("edge")]
    except KeyError as error:
        raise InputError(f"{name} is not a whole {kind} file: an element lacks {error}") from None
    kinds = (edge.get("directed") or edge.get("type") or default for edge in graph.iter("edge"))
    return Attributed(nodes, edges, [kind not in ("true", "directed") for kind in kinds])


def _graphml_reader(root: Element) -> Any:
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


def _gexf_reader(graph: Element) -> Any:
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
    for key in tokens:
        if key == "]" and len(stack) > 1:
            stack.pop()
        elif (value := next(tokens, "]")) == "[":
            stack.append({})
            if key in found and len(stack) == (2 if key == "graph" else 3):
                found[key].append(stack[-1])
        elif value == "]" or not key[0].isalpha():
            raise InputError(f"{name} is not a whole GML file: {key[:40]!r} has no value")
        else:
            stack[-1][key] = html.unescape(value.strip('"'))
    if len(stack) > 1 or len(found["graph"]) != 1:
        raise InputError(f"{name} is not a whole GML file with one graph")
    try:
        nodes = {node.pop("id"): node for node in found["node"]}
        edges = [(edge.pop("source"), edge.pop("target"), edge) for edge in found["edge"]]
    except KeyError as error:
        raise InputError(f"{name} is not a whole GML file: a node or edge lacks {error}") from None
    return Attributed(nodes, edges, [found["graph"][0].get("directed") != "1"] * len(edges))
