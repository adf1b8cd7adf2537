"""Reports a long run's progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._arguments import wrong_type

Progress = bool | Callable[[float], object] | None

# Seconds before the first line is printed, and between lines.
FIRST_DELAY = 2.0
INTERVAL = 0.25


@contextmanager
def reporter(label: str, progress: Progress) -> Iterator[Callable[[float], object]]:
    """Yields a function to call with the fraction that is done, from 0 to 1."""
    if callable(progress):
        yield progress
        return
    if progress is not None and not isinstance(progress, bool):
        raise wrong_type("progress", "True, False, None or a function", progress)
    start = time.monotonic()
    due, shown = start + (0.0 if progress else FIRST_DELAY), False

    def report(fraction: float) -> None:
        nonlocal due, shown
        now = time.monotonic()
        if progress is not False and fraction > 0 and (now >= due or (shown and fraction >= 1)):
            left = (now - start) * (1 - fraction) / fraction
            print(
                f"\r{label}: {fraction:4.0%}, {left:.0f} s left ",
                end="",
                file=sys.stderr,
                flush=True,
            )
            due, shown = now + INTERVAL, True

    try:
        yield report
    finally:
        if shown:
            print(file=sys.stderr)
