import csv
import io

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from pulink.reporting.spreadsheets import csv_text


def rows(table, ids=()):
    return list(csv.reader(io.StringIO(csv_text(table, ids))))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("'=-x1", min_size=1, max_size=3), min_size=2, unique=True))
def test_no_cell_runs_and_none_spells_another_id(ids):
    listed = ids[::2]
    cells = [cell for (cell,) in rows(pd.DataFrame({"id": listed}), ids)[1:]]
    assert len(set(cells)) == len(listed)
    for cell, own in zip(cells, listed, strict=True):
        assert cell[0] not in "=-" or cell[1:].isdecimal()
        assert cell == own or (cell not in ids and cell.lstrip("'") == own)


def test_every_column_and_the_header_spell_a_text_alike():
    table = pd.DataFrame({"=x": ["=x", None], "to": pd.Categorical(["'=x", "=x"]), "n": [-1, 2]})
    assert rows(table) == [["''=x", "to", "n"], ["''=x", "'=x", "-1"], ["", "''=x", "2"]]
