"""Columns as users and messages refer to them: by name, or by number from 1."""

from pulink.errors import InputError
from pulink.io.networks.listing import Column
from pulink.io.table import Table


def label(names: list[str], index: int) -> str:
    """What to call a column in a message."""
    return names[index] if index < len(names) and names[index] else f"column {index + 1}"


def find_column(table: Table, names: list[str], column: Column) -> int:
    """The position of the column that the user gave by name or by its number from 1."""
    text = str(column)
    width = int(table.widths.max())
    number = text.lower().removeprefix("column ")
    if number.isdecimal() and 1 <= int(number) <= width:
        return int(number) - 1
    for spelled, wanted in ((names, text), ([name.lower() for name in names], text.lower())):
        if spelled.count(wanted) == 1:
            return spelled.index(wanted)
    named = f", named {', '.join(names[:20])}" if names else ", with no header"
    raise InputError(
        f"{table.name} has no single column {text!r}: its columns are 1 to {width}{named}"
    )
