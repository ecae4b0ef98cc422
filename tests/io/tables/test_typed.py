import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph
from pulink.io.tables.read import read_table


def test_parquet_keeps_its_types(tmp_path):
    vectors, key = np.random.default_rng(0).random((2, 1024), np.float32), uuid.UUID(int=7**40)
    spark = [
        {"type": 1, "size": None, "indices": None, "values": [1.0, 2.0]},
        {"type": 0, "size": 2, "indices": [1], "values": [3.0]},
    ]
    columns = {"id": [b"n1", key.bytes], "n": [2**62 + 1, None], "v": list(vectors), "s": spark}
    pq.write_table(pa.table(columns), path := tmp_path / "t.parquet")
    table = read_table(path)
    assert table.block([0, 1]).to_pylist() == ["n1", str(2**62 + 1), key.hex, ""]
    assert np.array_equal(table.select(slice(1, 2)).lists(2).flatten(), vectors[1])
    assert (table.lists(3).to_pylist(), table.lists(0)) == ([[1, 2], [0, 3]], None)


def test_a_frames_lists_may_be_of_any_kind():
    frame = pd.DataFrame({"a": [{"y", "x"}, None, "z"], "b": [[1, "x"], [], np.nan]})
    table = read_table(frame)
    assert table.lists(0).to_pylist() == [["x", "y"], None, ["z"]]
    assert table.lists(1).to_pylist() == [["1", "x"], [], None]


def test_tuples_are_ids(links):
    frame = pd.DataFrame({"source": [(0, 1)], "target": [(1, 1)]})
    assert links(read_graph(frame)) == {"(0, 1)-(1, 1)"}


def test_a_folder_of_parts_is_one_table(tmp_path, links):
    frame = pd.DataFrame({"src": [*"abc"], "dst": [*"bcd"], "year": [2001, 2002, 2003]})
    frame.to_parquet(tmp_path / "e.parquet", partition_cols=["year"])
    assert read_graph(tmp_path / "e.parquet", time="year").first_times.tolist() == [*frame.year]
    (folder := tmp_path / "out").mkdir()
    (folder / "_SUCCESS").touch()
    for part in range(3):
        frame[part : part + 1].to_csv(folder / f"part-0000{part}.csv", index=False)
    assert links(read_graph(folder)) == {"a-b", "b-c", "c-d"}
    with pytest.raises(InputError, match="is a folder"):
        read_graph(tmp_path)
