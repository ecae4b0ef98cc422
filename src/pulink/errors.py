"""The one error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in a user's file, data or settings. Its message names the cause and the remedy."""


@contextmanager
def as_input_error() -> Iterator[None]:
    """Pass on a library's complaint about the user's data as an InputError."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(str(error)) from error
