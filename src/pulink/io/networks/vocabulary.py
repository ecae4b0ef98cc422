"""What people call the columns of an edge list."""

import re


def _set(words: str) -> set[str]:
    return set(words.split())


_ENDS = _set(
    "source/target source/destination source/dest src/dst src/dest src/tgt src/trg src/target "
    "from/to head/tail subject/object origin/destination origin/dest sender/receiver "
    "sender/recipient bait/prey citing/cited follower/followee parent/child ego/alter"
)
# Two columns named for two of these kinds cannot share ids.
_KINDS = _set(
    "user customer item product movie film song artist book author paper actor drug compound "
    "chemical disease gene pathway plant pollinator student course group event tag"
)
LABELS = _set("label link linked edge exists connected y")
WEIGHTS = LABELS | _set("weight value score sign count strength")
ATTRIBUTES = _set(
    "weight score sign count strength rating label type relation relationship interaction "
    "predicate date time timestamp year layer directed"
)
INDEXES = _set("index idx row no unnamed edge link interaction key") | {""}
_FILLERS = _set("id ids node name is has combined")
_OTHERS = _set(
    "nodes vertex protein person character entity interactor partner friend symbol official "
    "column col var start end first second left right word page site species"
)
_KNOWN = {word for pair in _ENDS for word in pair.split("/")}
_KNOWN |= _KINDS | WEIGHTS | ATTRIBUTES | _FILLERS | _OTHERS


def _words(name: str) -> list[str]:
    """`FromNodeId`, `from_node_id` and `#From node ID` have the same words."""
    return [word.lower() for word in re.findall(r"\d+|[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*", name)]


def meaning(name: str) -> str:
    """A column's name without case, punctuation or filler: `from` for `FromNodeId`."""
    words = [word for word in _words(name) if word not in _FILLERS]
    if words[:1] == ["unnamed"]:  # pandas' name for a column without one
        return "unnamed"
    return " ".join(words[1:] if len(words) > 1 and words[0] == "edge" else words)


def shape(text: str) -> tuple[str, ...]:
    """What ids of one series have in common: `gene7` and `gene12`, or `nodeA` and `nodeB`."""
    return tuple("#" if w.isdigit() else "@" if len(w) == 1 else w for w in _words(text))


def is_column_name(name: str) -> bool:
    words = [word for word in _words(name) if len(word) > 1 and not word.isdigit()]
    return bool(words) and all(word in _KNOWN for word in words)


def are_ends(first: str, second: str) -> bool:
    """Whether two names are like `Source` and `Target`."""
    return f"{meaning(first)}/{meaning(second)}" in _ENDS


def are_twins(first: str, second: str) -> bool:
    """Whether two names differ only as `protein1` and `protein2`, or `gene_a` and `gene_b`."""
    one, other = _words(first), _words(second)
    if not len(one) == len(other) > 1:
        return False
    differences = [
        tuple(sorted(pair)) for pair in zip(one, other, strict=True) if pair[0] != pair[1]
    ]
    return differences in ([("1", "2")], [("a", "b")], [("u", "v")], [("x", "y")], [("i", "j")])


def are_different_kinds(first: str, second: str) -> bool:
    return len({meaning(first), meaning(second)} & _KINDS) == 2
