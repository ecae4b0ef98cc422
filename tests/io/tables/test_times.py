from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pyarrow as pa
import pytest

from pulink.errors import InputError
from pulink.io.tables.times import looks_like_times, parse_times

MOMENTS = [
    datetime(2024, 1, 2, 0, 5, 9, tzinfo=UTC),
    datetime(2023, 12, 25, 12, 30, 0, tzinfo=UTC),
    datetime(2024, 2, 1, 23, 59, 59, tzinfo=UTC),
]


def parse(*texts):
    return parse_times(pa.array(texts, pa.large_string()), "f.csv", np.arange(len(texts)) + 2)


@pytest.mark.parametrize(
    "layout", ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%m/%d/%y", "%d/%m/%y", "%d-%b-%y"]
)
def test_dates(layout):
    times = parse(*(moment.strftime(layout) for moment in MOMENTS))
    assert times.dated
    assert times.values.tolist() == [moment.timestamp() // 86400 * 86400 for moment in MOMENTS]
    assert "from 2023-12-25 to 2024-02-01" in times.note


@pytest.mark.parametrize(
    ("layout", "hours"),
    [
        ("%Y-%m-%d %H:%M:%S", 0),
        ("%Y-%m-%dT%H:%M:%S.000Z", 0),
        ("%Y-%m-%dT%H:%M:%S%z", 5.5),
        ("%m/%d/%Y %I:%M:%S %p", 0),
        ("%A, %B %d, %Y at %H:%M:%S UTC", 0),
        ("%a %b %d %H:%M:%S %z %Y", -7),
        ("%d/%b/%Y:%H:%M:%S %z", 5.5),
    ],
)
def test_clocks_and_zones(layout, hours):
    zone = timezone(timedelta(hours=hours))
    times = parse(*(moment.astimezone(zone).strftime(layout) for moment in MOMENTS))
    assert times.values.tolist() == [moment.timestamp() for moment in MOMENTS]


@pytest.mark.parametrize(
    ("texts", "values", "dated"),
    [
        (["3", "", "1,5", "NA"], [3, np.nan, 1.5, np.nan], False),
        (["1999", "2004"], [1999, 2004], False),
        (["1082040961", "1098777142.5"], [1082040961, 1098777142.5], True),
        (["1082040961000"], [1082040961], True),
        (["1,082,040,961"], [1082040961], True),
        (["1971", "1970-02", "3rd of January 1970"], [365 * 86400, 31 * 86400, 2 * 86400], True),
    ],
)
def test_numbers_and_mixtures(texts, values, dated):
    times = parse(*texts)
    np.testing.assert_array_equal(times.values, values)
    assert times.dated == dated


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["01/01/2024", "01/02/2024"], "line 3: '01/02/2024' may be day first or month first"),
        (["24/01/13", "24/03/28"], "day first or year first"),
        (["13/01/2024", "14/01/2024", "01/15/2024"], "line 4: .* another order"),
        (["2024-01-01", "2024-02-30"], "line 3: .* not a number or a date"),
        (["10:30", "11:00"], "not a number or a date"),
        (["1", "2", "soon"], "line 4: 'soon' is not a number"),
        (["999", "1,001"], "thousands or a decimal"),
        (["", "NA"], "holds no times"),
    ],
)
def test_nothing_is_guessed(texts, message):
    with pytest.raises(InputError, match=message):
        parse(*texts)


def test_a_hint_needs_dates_or_a_telling_name():
    assert looks_like_times(pa.array(["01/02/2024", "03/04/2024"]))
    assert looks_like_times(pa.array(["1082040961", "1082155839"]))
    assert looks_like_times(pa.array(["1999", "2004"]), "year")
    assert not looks_like_times(pa.array(["1999", "2004"]), "counts")
    assert not looks_like_times(pa.array(["often", "never"]), "time")


def test_dates_without_separators():
    for text, seconds in [("197002", 31 * 86400), ("19700102000130", 86400 + 90)]:
        assert parse_times(pa.array([text]), "when").values.tolist() == [seconds]
