import numpy as np
import pyarrow as pa
import pytest

from pulink.errors import InputError, explanation


def while_handling(first, second):
    second.__context__ = first
    return second


@pytest.mark.parametrize("allocate", [np.empty, pa.allocate_buffer, bytearray])
def test_a_failed_allocation_is_explained(allocate):
    with pytest.raises(MemoryError) as caught:
        allocate(2**58)
    assert explanation(caught.value).startswith("ran out of memory")


@pytest.mark.parametrize(
    "error",
    [
        ValueError("std::bad_alloc"),  # XGBoost
        RuntimeError("DefaultCPUAllocator: can't allocate memory: you tried to allocate 8 bytes"),
        RuntimeError("can't start new thread"),
        ImportError("libarrow.so: failed to map segment from shared object"),
        OSError(12, "Cannot allocate memory"),
        while_handling(MemoryError(), SystemError("returned a result with an exception set")),
    ],
)
def test_libraries_have_other_words_for_it(error):
    assert explanation(error).startswith("ran out of memory")


def test_other_faults_keep_their_words_or_their_traceback():
    assert explanation(while_handling(MemoryError(), InputError("too large"))) == "too large"
    assert explanation(OSError("No space left on device")) == "No space left on device"
    assert explanation(KeyError("a bug")) is None
