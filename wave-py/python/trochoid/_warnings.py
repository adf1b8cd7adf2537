"""Passes the native module's warnings on to Python's."""

import inspect
import warnings
from collections.abc import Iterable


def warn(messages: Iterable[str]) -> None:
    """Issues a `UserWarning` for each message, at the nearest caller outside the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, stacklevel=level)
