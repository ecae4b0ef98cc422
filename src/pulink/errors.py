"""The errors and warnings that users are meant to read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# How C and C++ libraries, the loader and the thread pools report that memory ran out.
_NO_MEMORY = re.compile(
    r"bad_alloc|out of memory|(can't|cannot|unable to|failed to) (allocate|map segment)"
    r"|can't start new thread|failed to launch worker thread",
    re.IGNORECASE,
)


class InputError(ValueError):
    """A fault in a user's file, data or settings. Its message names the cause and the remedy."""


class RefitWarning(UserWarning):
    """A saved model is fitted again, since the code that scores has changed."""


@contextmanager
def as_input_error() -> Iterator[None]:
    """Pass on a library's complaint about the user's data as an InputError."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(str(error)) from error


def explanation(error: BaseException) -> str | None:
    """What to tell the user in place of a traceback; None if the fault is pulink's own."""
    if not isinstance(error, InputError) and _lacks_memory(error):
        return (
            "ran out of memory. Allow the run more, use fewer cores, or give it a smaller input "
            "or a shorter list"
        )
    return str(error) if isinstance(error, InputError | OSError) else None


def _lacks_memory(error: BaseException | None) -> bool:
    if error is None:
        return False
    direct = isinstance(error, MemoryError) or bool(_NO_MEMORY.search(str(error)))
    return direct or _lacks_memory(error.__context__)
