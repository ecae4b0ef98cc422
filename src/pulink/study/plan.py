"""From the config to the study's rows, and to the predictors that run in each."""

import csv
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path

from pulink.config.base import Section
from pulink.config.network import Network
from pulink.config.study import Predictor, Protocol, Study, StudyNetwork
from pulink.errors import InputError
from pulink.files import StrPath

OPTIONAL_TABLES = ("discoveries", "settings", "records", "validation", "validated_leads")


class Row(Section):
    """One network under one protocol."""

    dataset: str
    name: str  # of the protocol
    network: StudyNetwork
    protocol: Protocol
    splits: int
    predictors: dict[str, Predictor]

    @property
    def checks_validation(self) -> bool:
        """Whether pulink's own validation can be set beside links that really came later."""
        return self.protocol.hide in ("future", "later") and "pulink" in self.predictors

    @property
    def n_tasks(self) -> int:
        return self.splits if self.protocol.is_random else 1


def plan_rows(study: Study, joining: Mapping[str, Network]) -> list[Row]:
    """The rows to run. `joining` holds the networks that come from another section."""
    networks = {
        name: StudyNetwork(**network.reading()) for name, network in joining.items()
    } | study.networks
    _require("study.run", study.run or [], networks, "network")
    _require("study.hidings", study.hidings, study.protocols, "protocol")
    entered = {name: entry for name, entry in study.predictors.items() if is_installed(entry)}
    rows = []
    at_hand = [
        name
        for name, network in networks.items()
        if study.downloads or not (network.source or network.related_sources)
    ]
    for dataset in study.run or at_hand:
        network = networks[dataset]
        names = network.protocols or _implied_protocols(network) or study.hidings
        _require(f"study.networks.{dataset}.protocols", names, study.protocols, "protocol")
        for name in names:
            protocol = study.protocols[name]
            splits = protocol.splits or (study.splits if protocol.is_random else 1)
            splits = min(splits * network.repeats, network.max_folds or splits * network.repeats)
            predictors = {
                key: p for key, p in entered.items() if _runs_on(p, {dataset, name}, protocol)
            }
            if predictors:
                row = Row(
                    dataset=dataset,
                    name=name,
                    network=network,
                    protocol=protocol,
                    splits=splits,
                    predictors=predictors,
                )
                rows.append(row)
    return rows


def check_names(study: Study, known: Collection[str]) -> None:
    """Refuse a misspelt choice. `known` holds the networks and protocols, dropped ones too."""
    for name, entry in study.predictors.items():
        chosen = [*(entry.only or []), *entry.skip]
        _require(f"study.predictors.{name}", chosen, known, "network or protocol")


def published(rows: Sequence[Row], records: StrPath) -> list[tuple[str, str]]:
    """The data set and protocol of each row that the file has a published result for."""
    with Path(records).open(encoding="utf-8") as file:
        listed = {(line["dataset"], line["protocol"]) for line in csv.DictReader(file)}
    public = [(row.dataset, row.name) for row in rows if row.network.layout]
    return [key for key in public if key in listed]


def table_names(rows: Sequence[Row], has_records: bool) -> list[str]:
    """The tables that these rows give some lines."""
    filled = {
        "discoveries": any(row.protocol.counted_among == "discoveries" for row in rows),
        "settings": any(entry.grid for row in rows for entry in row.predictors.values()),
        "records": has_records,
    }
    checked = any(row.checks_validation for row in rows)
    protocols = dict.fromkeys(f"protocol-{row.name}" for row in rows)
    return [
        "overview",
        "times",
        *(t for t in OPTIONAL_TABLES if filled.get(t, checked)),
        *protocols,
    ]


def is_installed(entry: Predictor) -> bool:
    return entry.requires is None or find_spec(entry.requires.partition(".")[0]) is not None


def _runs_on(entry: Predictor, names: set[str], protocol: Protocol) -> bool:
    """Few classes can list items, so a test of lists takes only those that name it."""
    chosen = not protocol.depth if entry.only is None else not names.isdisjoint(entry.only)
    return chosen and names.isdisjoint(entry.skip)


def _implied_protocols(network: StudyNetwork) -> list[str]:
    """The tests that a network's own data offers."""
    offers = {
        "given" if network.test_non_edges else "given_links": network.test,
        "later": network.later,
        "future": network.time,
    }
    return [name for name, data in offers.items() if data]


def _require(key: str, names: Iterable[str], known: Collection[str], kind: str) -> None:
    for name in names:
        if name not in known:
            choices = ", ".join(get_close_matches(name, list(known)) or known)
            raise InputError(f"{key}: there is no {kind} '{name}'. Try: {choices}")
