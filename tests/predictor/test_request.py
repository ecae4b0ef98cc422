import io

import pandas as pd
import pytest

from pulink.predictor.request import Request
from pulink.reporting.spreadsheets import csv_text, parquet_bytes

PAIRS = [("ghost", "Myriel"), ("Valjean", "Javert"), *2 * [("Cosette", "Gavroche")]]


@pytest.mark.parametrize(
    "request_",
    [Request(per_node=3), Request(per_node=3, top=40), Request(pairs=PAIRS)],
    ids=["per_node", "top", "pairs"],
)
@pytest.mark.parametrize("count", [2, 7])
def test_parts_join_into_the_same_bytes_as_the_whole(model, request_, count):
    files = [request_.links(model, part, count).to_parquet() for part in range(count)]
    joined = request_.joined([pd.read_parquet(io.BytesIO(file)) for file in files])
    whole = request_.links(model)
    assert csv_text(joined) == csv_text(whole)
    assert parquet_bytes(joined) == parquet_bytes(whole)
