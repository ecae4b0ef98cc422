"""A digest of what code computes, by which a saved model knows whether its arrays still hold."""

import ast
import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pulink.digest import PACKAGE, code_digest, module_file, syntax_tree

_WORDING = re.compile(r"\S\s|\s\S|^[A-Z][a-z]+$")  # text with a space, or a capitalised word
_UNSEEN = {"annotation", "returns", "type_comment", "kind", "ctx", "exc", "cause", "msg"}
_PLUMBING = {PACKAGE / f"{name}.py" for name in ("errors", "kernel_cache", "threads")}

_Definition = tuple[Path, str]  # a module, and a name in it or "" for all of it


def code_stamp(*names: str) -> str:
    """What to store with a result of these modules, classes or functions, for `same_logic`."""
    return f"{_source_digest(names)}-{logic_digest(*names)}"


def same_logic(stamp: str, *names: str) -> bool:
    """Whether the code still computes what it did when it gave `stamp`."""
    source, _, logic = stamp.partition("-")
    return source == _source_digest(names) or logic == logic_digest(*names)  # the first is quicker


@cache
def logic_digest(*names: str) -> str:
    """A digest of these modules, classes or functions, and of all that they use in pulink.

    Comments, docstrings, messages, annotations and layout do not count, nor do the definitions
    that they leave unused. Every version of Python gives the same digest.
    """
    texts = sorted(text for _, text in used_code(*names))
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def used_code(*names: str) -> Iterator[tuple[Path, str]]:
    """Each top-level statement that `names` reach, with its file, as `_spelled` gives it."""
    pending = [definition for name in names for definition in _located(name)]
    seen: set[ast.stmt] = set()
    while pending:
        file, name = pending.pop()
        for statement in _statements(file, name):
            if statement not in seen:
                seen.add(statement)
                used: list[ast.AST] = []
                if text := _spelled(statement, used):
                    yield file, text
                pending += (found for node in used for found in _meant(node, file))


def _source_digest(names: Iterable[str]) -> str:
    return code_digest(*(file for name in names for file, _ in _located(name)))


def _located(dotted: str) -> list[_Definition]:
    if (file := module_file(dotted)) is None or file in _PLUMBING:
        return []
    outer, _, name = dotted.rpartition(".")
    return [(file, name if module_file(outer) == file else "")]


def _meant(node: ast.AST, file: Path) -> list[_Definition]:
    """What a name or an import in `file` may stand for."""
    if isinstance(node, ast.Name):
        return [(file, node.id)] if node.id in _definitions(file) else []
    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return [found for alias in vars(node)["names"] for found in _located(prefix + alias.name)]


def _statements(file: Path, name: str) -> list[ast.stmt]:
    definitions = _definitions(file)
    if name:
        return [*definitions[name], *definitions[""]]
    own = (s for statements in definitions.values() for s in statements)
    return [s for s in own if not isinstance(s, ast.Import | ast.ImportFrom)]


@cache
def _definitions(file: Path) -> dict[str, list[ast.stmt]]:
    """A module's statements by the name that each binds. Under "" are those that act otherwise."""
    definitions: dict[str, list[ast.stmt]] = {"": []}
    for whole in syntax_tree(file).body:
        for name, statement in _bindings(whole):
            definitions.setdefault(name, []).append(statement)
    return definitions


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    match statement:
        case ast.Import(aliases):
            yield from ((a.asname or a.name.split(".")[0], ast.Import([a])) for a in aliases)
        case ast.ImportFrom(module, aliases):
            yield from ((a.asname or a.name, ast.ImportFrom(module, [a], 0)) for a in aliases)
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name, statement
            if any(isinstance(d, ast.Call) and d.args for d in statement.decorator_list):
                yield "", statement  # as in numba's @overload(function)
        case _:
            nodes = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
            names = {n.id for n in nodes if isinstance(n.ctx, ast.Store)}
            assigns = names and isinstance(statement, ast.Assign | ast.AnnAssign)
            yield from ((name, statement) for name in (names if assigns else {"", *names}))


def _spelled(node: Any, used: list[ast.AST]) -> str:
    """The code as text, less all that cannot change a result. Its names and imports join `used`."""
    if isinstance(node, list):
        return ",".join(filter(None, [_spelled(item, used) for item in node]))
    if not isinstance(node, ast.AST):
        return "" if node is None else repr(node)
    if isinstance(node, ast.Name | ast.Import | ast.ImportFrom):
        used.append(node)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return ""
    elif _is_wording(node):
        return "text"
    fields = ((f, _spelled(getattr(node, f, None), used)) for f in node._fields if f not in _UNSEEN)
    return f"{type(node).__name__}({';'.join(f'{f}={text}' for f, text in fields if text)})"


def _is_wording(node: ast.AST) -> bool:
    if isinstance(node, ast.JoinedStr):
        return any(map(_is_wording, node.values))
    text = node.value if isinstance(node, ast.Constant) else None
    return isinstance(text, str) and bool(_WORDING.search(text))
