"""The one error that users are meant to read."""


class InputError(ValueError):
    """A fault in a user's file, data or settings. Its message names the cause and the remedy."""
