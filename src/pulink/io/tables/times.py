"""A column of numbers, years or dates as times."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.cells import ambiguous_numbers, is_missing, matches, to_numbers
from pulink.io.tables.table import SAMPLE

YEAR = r"^(19|20)\d\d$"
_CLOCK = (
    r"(?i)(?:T|\bat |\b)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-6]\d(?:[.,]\d+)?))?[\s\x{202f}]*(?:(?P<half>[ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?"
    r"(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?(?: \(.*\))?"
)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PLAIN_LAYOUTS = (
    *("%Y %m %d", "%Y %m", "%m %Y", "%Y", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%b %Y", "%Y %b"),
    *("%d %b %y", "%b %d %y"),
)
_ORDERS = {
    "day first": ("%d %m %Y", "%d %m %y"),
    "month first": ("%m %d %Y", "%m %d %y"),
    "year first": ("%y %m %d",),
}
_MONTH = r"((?:1[89]|20)\d\d)(0[1-9]|1[0-2])"
_COMPACT_DATES = {  # such as 20240131
    _MONTH: r"\1-\2",
    _MONTH + r"([0-2]\d|3[01])": r"\1-\2-\3",
    _MONTH + r"([0-2]\d|3[01])T?([0-2]\d)([0-5]\d)([0-5]\d)": r"\1-\2-\3 \4:\5:\6",
}
_UNIX_UNITS = {"seconds": 1, "milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}
_UNIX_RANGE = (3e8, 4.1e9)  # seconds, from 1979 to 2099
_TIME_NAME = r"(?i)time|date|year|when|created|(\b|_)(day|month|week|ts)(\b|_)"


class TimeColumn(NamedTuple):
    values: np.ndarray  # NaN for an empty cell
    dated: bool  # whether values are seconds since 1970 in UTC, and not in the user's own unit
    note: str


class _Unreadable(Exception):
    """The position of a text, and what is wrong with it."""


def parse_times(cells: pa.Array, where: str, lines: np.ndarray | None = None) -> TimeColumn:
    """The times in `cells`. Messages call the column `where`, and give a cell's line if known."""
    distinct = pc.unique(cells)
    texts = distinct.filter(~is_missing(distinct))
    if not len(texts):
        raise InputError(f"{where} holds no times")
    try:
        values, dated, how = _from_numbers(texts) or _from_dates(texts)
    except _Unreadable as fault:
        text, cause = texts[fault.args[0]].as_py(), fault.args[1]
        line = "" if lines is None else f", line {lines[cells.index(text).as_py()]}"
        raise InputError(f"{where}{line}: {text!r} {cause}") from None
    places = np.asarray(pc.index_in(cells, texts).fill_null(-1))
    first, last = (format_time(time, dated) for time in (values.min(), values.max()))
    note = f"Read the times as {how}, from {first} to {last}."
    return TimeColumn(np.append(values, np.nan)[places], dated, note)


def looks_like_times(cells: pa.Array, name: str = "") -> bool:
    """Whether a column holds dates or Unix times, or else numbers under a name such as `year`."""
    sample = cells[:: max(1, len(cells) // SAMPLE)]
    if pc.all(pc.match_substring_regex(sample, r"^\d\d?[-/.]\d\d?[-/.](\d\d){1,2}\b")).as_py():
        return True
    with suppress(InputError):
        return parse_times(sample, name).dated or re.search(_TIME_NAME, name) is not None
    return False


def format_time(time: float, dated: bool) -> str:
    return str(np.datetime64(int(time), "s").astype("datetime64[D]")) if dated else f"{time:.12g}"


def _from_numbers(texts: pa.Array) -> TimeColumn | None:
    for digits, layout in _COMPACT_DATES.items():
        if matches(texts, f"^{digits}$").all():
            return _from_dates(pc.replace_substring_regex(texts, digits, layout))
    values = to_numbers(texts)
    if (unclear := ambiguous_numbers(texts, values)).any():
        raise _Unreadable(unclear.argmax(), "may be thousands or a decimal. Leave out the mark")
    if not (numeric := np.isfinite(values)).all():
        if numeric.mean() > 0.5 and not matches(texts, r"^\d{4}$")[numeric].all():
            raise _Unreadable(numeric.argmin(), "is not a number, as the other times are")
        return None
    for unit, size in _UNIX_UNITS.items():
        if _UNIX_RANGE[0] * size <= values.min() and values.max() <= _UNIX_RANGE[1] * size:
            return TimeColumn(values / size, True, f"{unit} since 1970")
    years = matches(texts, r"^(1[5-9]|20)\d\d$").all()
    return TimeColumn(values, False, "years" if years else "numbers")


def _from_dates(texts: pa.Array) -> TimeColumn:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):  # ISO 8601, which is quick
            ticks = texts.cast(pa.timestamp("us", zone)).cast(pa.int64())
            return TimeColumn(np.asarray(ticks) / 1e6, True, "dates")
    dates = pc.replace_substring_regex(texts, _CLOCK, " ").dictionary_encode()
    which = np.asarray(dates.indices)
    try:
        days, how = _midnights([_words(date) for date in dates.dictionary.to_pylist()])
    except _Unreadable as fault:
        raise _Unreadable((which == fault.args[0]).argmax(), fault.args[1]) from None
    return TimeColumn(days[which] + _clock_seconds(texts), True, how)


def _words(date: str) -> str:
    """`4 mar 2024` for `Monday, 4th of March, 2024`."""
    date = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", date.lower())
    words = (word if word.isdigit() else word[:3] for word in re.findall(r"\d+|[^\W\d_]+", date))
    return " ".join(word for word in words if word not in _WEEKDAYS)


def _midnights(dates: list[str]) -> tuple[np.ndarray, str]:
    """One order of day, month and year must fit all dates that leave it open, and no other may."""
    plain = np.array([_midnight(date, _PLAIN_LAYOUTS) for date in dates])
    if not np.isnan(plain).any():
        return plain, "dates"
    readings = {
        order: np.where(np.isnan(plain), [_midnight(date, layouts) for date in dates], plain)
        for order, layouts in _ORDERS.items()
    }
    fitting = {order: days for order, days in readings.items() if not np.isnan(days).any()}
    if not fitting:
        unread = np.isnan(list(readings.values()))
        if unread.all(axis=0).any():
            cause = "is not a number or a date, such as 2024-01-31"
            raise _Unreadable(unread.all(axis=0).argmax(), cause)
        cause = "has its day and month in another order than other dates. Write all as 2024-01-31"
        raise _Unreadable(min(unread, key=np.sum).argmax(), cause)
    (order, days), *rivals = fitting.items()
    for rival, others in rivals:
        # 13/01/24 could start with its year, but not if that scatters the dates over decades.
        scattered = rival == "year first" and np.ptp(others) > np.ptp(days)
        if (others != days).any() and not scattered:
            cause = f"may be {order} or {rival}, and no date settles it. Write dates as 2024-01-31"
            raise _Unreadable((others != days).argmax(), cause)
    return days, f"dates with the {order}"


def _midnight(date: str, layouts: tuple[str, ...]) -> float:
    for layout in layouts:
        if layout.count(" ") == date.count(" "):
            with suppress(ValueError):
                return datetime.strptime(date, layout).replace(tzinfo=UTC).timestamp()
    return np.nan


def _clock_seconds(texts: pa.Array) -> np.ndarray:
    """The seconds from midnight in UTC, which are 0 for a date alone."""
    parts = [part.fill_null("") for part in pc.extract_regex(texts, _CLOCK).flatten()]
    hour, minute, second, hours, minutes = (
        np.nan_to_num(to_numbers(parts[index])) for index in (0, 1, 2, 5, 6)
    )
    half, sign = np.asarray(pc.utf8_lower(parts[3])), np.asarray(parts[4])
    hour = np.where(half == "", hour, hour % 12 + 12 * (half == "p"))
    offset = np.where(sign == "-", -1, 1) * (60 * hours + minutes)
    return 60 * (60 * hour + minute - offset) + second
