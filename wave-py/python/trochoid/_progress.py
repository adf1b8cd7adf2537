"""Tells of a long run's progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._arguments import wrong_type

Progress = bool | Callable[[float], object] | None

# Seconds before a run counts as long, and between lines.
PATIENCE = 2.0
PAUSE = 0.25


@contextmanager
def reporter(doing: str, progress: Progress) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with the share that is done, from 0 to 1."""
    if callable(progress):
        yield progress
        return
    if progress is not None and not isinstance(progress, bool):
        raise wrong_type("progress", "True, False, None or a function", progress)
    start = time.monotonic()
    due, shown = start + (0.0 if progress else PATIENCE), False

    def report(share: float) -> None:
        nonlocal due, shown
        now = time.monotonic()
        if progress is not False and share > 0 and (now >= due or (shown and share >= 1)):
            left = (now - start) * (1 - share) / share
            print(
                f"\r{doing}: {share:4.0%}, {left:.0f} s left ", end="", file=sys.stderr, flush=True
            )
            due, shown = now + PAUSE, True

    try:
        yield report
    finally:
        if shown:
            print(file=sys.stderr)
