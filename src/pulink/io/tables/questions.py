"""The errors for a source that can be read in several ways. Each offers answers, ready to paste."""

from collections.abc import Mapping

from pulink.errors import InputError
from pulink.io.tables.table import SHOWN, Table


def question(name: str, doubt: str, readings: Mapping[str, str]) -> InputError:
    """Offer each reading's options, with what they mean."""
    opening = f"{name}: {doubt}" + ("\n" if "\n" in doubt else ". ")
    if len(readings) == 1:
        ((flags, meaning),) = readings.items()
        return InputError(f"{opening}If {meaning}, pass {flags}")
    width = max(map(len, readings))
    lines = [f"  {flags:<{width}}  if {meaning}" for flags, meaning in readings.items()]
    return InputError("\n".join([f"{opening}Pass one of:", *lines]))


def header_question(
    table: Table, doubt: str, choices: list[dict[int, str]], settled: dict[int, str] | None = None
) -> InputError:
    """For a file that has no options of its own, offer each choice of names as a whole header."""
    disputed = {index for choice in choices for index in choice}
    kept = [
        "" if i in disputed else (settled or {}).get(i, table.heading(i))
        for i in range(table.n_columns)
    ]
    offers = []
    for choice in choices:
        names = [choice.get(i) or name or f"extra{i + 1}" for i, name in enumerate(kept)]
        quoted = (f'"{name}"' if table.separator in name else name for name in names)
        reading = " and ".join(f"{table.label(i)} is the {name}" for i, name in choice.items())
        offers.append(f"If {reading}, use this header:\n  {table.separator.join(quoted)}")
    return InputError("\n".join([f"{table.name}: {doubt}.", preview(table), *offers]))


def preview(table: Table) -> str:
    """The first rows, turned so that each column has a numbered line."""
    top, count = table.select(slice(3)), min(max(table.width, len(table.names)), SHOWN)
    names = [table.heading(i)[:30] for i in range(count)]
    cells = (" | ".join(cell[:24] for cell in top.column(i).to_pylist()) for i in range(count))
    lines = enumerate(zip(names, cells, strict=True), 1)
    return "\n".join(f"{i:>4}  {n:<{max(map(len, names))}}  {row}" for i, (n, row) in lines)
