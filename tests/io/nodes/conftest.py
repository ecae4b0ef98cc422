import pytest
from scipy import sparse


@pytest.fixture
def write(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def dense():
    """An attribute's or a similarity's values as an array."""
    return lambda data: data.values.toarray() if sparse.issparse(data.values) else data.values
