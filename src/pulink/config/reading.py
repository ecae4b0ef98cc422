"""The reader's options. Each field is a keyword in Python, a flag, and a key in the config."""

# ruff: noqa: RUF009

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from pulink.errors import InputError

Column = str | int  # a name, or a number from 1


def _option(text: str, metavar: str | None = None, **form: bool) -> Any:
    """An option with its help. One without a `metavar` is a switch.

    On the command line it may be `repeatable`, or a `comma_separated` list.
    """
    return field(default=None, metadata={"help": text, "metavar": metavar, **form})


def as_list(value: Any) -> list[Any]:
    """An option's values, of which it may have none, one or a list."""
    if isinstance(value, list | tuple | set):
        return list(value)
    return [] if value is None else [value]


@dataclass(kw_only=True)
class TableOptions:
    """How any table is read. None leaves a matter to the reader."""

    header: bool | None = _option("Whether the first row names the columns.")
    separator: str | None = _option("The column separator: tab, space or a character.", "TEXT")
    encoding: str | None = _option("The encoding of text files that are not UTF-8.", "NAME")
    sheet: Column | None = _option("The sheet of a workbook: a name, or a number from 1.", "SHEET")
    where: Mapping[Column, Any] | str | Sequence[str] | None = _option(
        "Keep only the rows with this value; for one column given twice, with either.",
        "COLUMN=VALUE",
        repeatable=True,
    )
    skip_missing: bool | None = _option(
        "Whether to drop the rows with an id that is empty or a mark such as NA."
    )

    @property
    def conditions(self) -> dict[Column, list[Any]]:
        """The values that `where` allows in each column."""
        if isinstance(self.where, Mapping):
            return {column: as_list(values) for column, values in self.where.items()}
        conditions: dict[Column, list[Any]] = {}
        for text in as_list(self.where):
            column, equals, value = str(text).partition("=")
            if not (equals and column.strip()):
                raise InputError(f"--where takes COLUMN=VALUE, such as type=binds, not {text!r}")
            conditions.setdefault(column.strip(), []).append(value.removeprefix("="))
        return conditions

    @property
    def written_conditions(self) -> list[str]:
        """`where`, as it is typed on the command line."""
        return [f"{column}={v}" for column, values in self.conditions.items() for v in values]

    @classmethod
    def of(cls, settings: Any) -> Self:
        """This class's options, out of a mapping or an object that may hold others too."""
        values = settings if isinstance(settings, Mapping) else vars(settings)
        return cls(**{option.name: values.get(option.name) for option in fields(cls)})

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(kw_only=True)
class LinkOptions(TableOptions):
    """How a source's rows become links."""

    columns: Column | Sequence[Column] | None = _option(
        "The columns of a link's two ends: names, or numbers from 1. With --split, one will do.",
        "A,B",
        comma_separated=True,
    )
    bipartite: bool | None = _option("Whether the ends are two kinds of node.")
    directed: bool | None = _option("Whether a link leads from its first end to its second.")
    weight: Column | None = _option(
        "The links' weights; 0 or less is no link. 'none' ignores all.", "COLUMN"
    )
    time: Column | None = _option("When each link was recorded: numbers, years or dates.", "COLUMN")
    relation: Column | None = _option("The column that names each link's kind.", "COLUMN")
    target: str | int | None = _option(
        "The kind of link to complete. The other kinds are evidence.", "VALUE"
    )
    split: str | None = _option(
        "The mark between the ids of a cell that lists several. 'none' keeps cells whole.", "TEXT"
    )

    def __post_init__(self) -> None:
        if self.columns is not None and len(as_list(self.columns)) not in (1, 2):
            raise InputError(f"columns must be two names or numbers, not {self.columns!r}")
        if self.split == "":
            raise InputError("--split takes the mark between a cell's ids, such as ';'")

    @property
    def split_mark(self) -> str | None:
        words = {"none": None, "space": " ", "tab": "\t", "comma": ",", "semicolon": ";"}
        return (words | {"pipe": "|", "newline": "\n"}).get(self.split or "none", self.split)

    @property
    def other_columns(self) -> dict[str, Column]:
        """The columns that were given another role than that of an end."""
        roles = {"time": self.time, "weight": self.weight_column, "relation": self.relation}
        return {role: column for role, column in roles.items() if column is not None}

    @property
    def named_columns(self) -> list[Column]:
        """Those, and the columns of `where`."""
        return [*self.other_columns.values(), *self.conditions]

    @property
    def ignores_weights(self) -> bool:
        return self.weight == "none"

    @property
    def weight_column(self) -> Column | None:
        return None if self.ignores_weights else self.weight


@dataclass(kw_only=True)
class RelatedOptions(LinkOptions):
    """How a related network is read."""

    name: str | None = _option("What to call it.  [default: the file's name]", "TEXT")
    kinds: Sequence[str] | None = _option(
        "The kinds of node in its two columns.", "A,B", comma_separated=True
    )


@dataclass(kw_only=True)
class ReadOptions(LinkOptions):
    """The keywords of `read_graph`: the links' options, and what else is known."""

    related: Any = _option(
        "A network to learn from, with any options of its own: 'binds.tsv --columns 1,3'.",
        "FILE",
        repeatable=True,
    )
    nodes: Any = _option("A table about the nodes, with their ids first.", "FILE", repeatable=True)
    similarity: Any = _option("A matrix or list of node similarities.", "FILE", repeatable=True)
    label: Column | Sequence[Column] | None = _option(
        "The column with the nodes' names; once for each node table.", "COLUMN", repeatable=True
    )
    features: Column | Sequence[Column] | None = _option(
        "The node tables' columns to learn from: names, numbers, ranges such as 2-40, or none.",
        "A,B",
        repeatable=True,
        comma_separated=True,
    )
