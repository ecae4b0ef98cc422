"""What people call the columns of their tables."""

import re

from pulink.io.flags import LINK_WORDS

# Two names that differ in just these words are the two ends of a link, the source first.
_WORD_PAIRS = """source/target source/destination source/dest src/dst src/dest src/tgt src/trg
    src/target from/to head/tail subject/object origin/destination origin/dest sender/receiver
    sender/recipient bait/prey citing/cited follower/followee parent/child ego/alter
    follower/followed caller/callee user/friend start/end winner/loser exporter/importer"""
_SUFFIX_PAIRS = "0/1 1/2 a/b i/j u/v s/t h/t x/y left/right first/second"
_MEASURES = "weight score sign count strength rating value label link linked exists connected"
_DETAILS = "type relation relationship interaction predicate metaedge date time timestamp year ts"
_NODES = """id ids node nodes name vertex column col var start end first second left right official
    symbol user customer item product movie film song artist book author paper actor drug compound
    chemical disease gene protein pathway plant pollinator student course group event tag person
    character entity interactor partner friend word page site species"""

MEASURES = set(_MEASURES.split())  # where 0 may mean that there is no link
ANSWERS = LINK_WORDS | {"label", "result", "results", "outcome", "exists", "observed"}  # yes or no
DESCRIPTIONS = MEASURES | {*_DETAILS.split(), "directed"}
_USUAL = DESCRIPTIONS | set(re.findall(r"\w+", f"{_WORD_PAIRS} {_NODES}"))


def words(name: str) -> list[str]:
    """`FromNodeId`, `from_node_id` and `#From node ID` have the same words."""
    return [word.lower() for word in re.findall(r"\d+|[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*", name)]


def series(text: str) -> tuple[str, ...]:
    """What ids of one series have in common: `gene7` and `gene12`, or `nodeA` and `nodeB`."""
    return tuple("#" if w.isdigit() else "@" if len(w) == 1 else w for w in words(text))


def is_usual(name: str) -> bool:
    """Whether a name is made of words that columns are often called."""
    longer = {word for word in words(name) if len(word) > 1 and not word.isdigit()}
    return bool(longer) and all({word, word.removesuffix("s")} & _USUAL for word in longer)


def are_pair(first: str, second: str, *, by_word: bool = False, either: bool = False) -> bool:
    """Whether names are like `from` and `to` or, unless `by_word`, like `gene1` and `gene2`."""
    one, other = ("_".join(words(name)) for name in (first, second))
    pairs = [pair.split("/") for pair in _WORD_PAIRS.split()]
    if not by_word:  # a word of its own, or the last letter of a name in capitals
        suffixes = (pair.split("/") for pair in _SUFFIX_PAIRS.split())
        pairs += [[rf"(?<![^_]){a}(?![^_])|(?<=[a-z]{{4}}){a}$", b] for a, b in suffixes]
    found = one != other and any(re.sub(a, b, one, count=1) == other for a, b in pairs)
    return found or (either and are_pair(second, first, by_word=by_word))
