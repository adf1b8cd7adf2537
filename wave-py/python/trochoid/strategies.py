"""hypothesis strategies for the inputs that Trochoid's own parity tests use.

Experimental. They need hypothesis, which `pip install "trochoid[hypothesis]"` brings. They draw
what the Rust strategies draw. A failing input shrinks to shorter lists and rounder numbers.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from . import _trochoid
from ._arguments import Floats, count
from ._kit import Kinds, ParityCase, checked_kinds
from ._sea import Sea
from ._waves import Spectrum, Wave

__all__ = ["Case", "cases", "parity_cases", "points", "seas", "spectra", "times", "waves"]


@dataclass(frozen=True, eq=False)
class Case:
    """A sea, with points and a time at which its weather and its site matter."""

    sea: Sea
    points: Floats
    """(n, 2) of x and z, in metres. On a site most lie on its maps."""
    time: float
    """In seconds."""
    without_waves_below: float
    """In metres, and mostly 0."""


def _detail(most: int) -> st.SearchStrategy[int | None]:
    """Often `None`, for full detail. It shrinks to a number, and that towards 0."""
    return st.integers(0, 3 * most).map(lambda number: number if number <= most else None)


def _generators() -> st.SearchStrategy[_trochoid.Generator]:
    return st.builds(_trochoid.Generator, st.integers(0, 2**64 - 1), _detail(256), _detail(53))


def waves() -> st.SearchStrategy[Wave]:
    """A listed wave: mostly plausible, sometimes as steep or as fast as physics 1 allows."""
    return _generators().map(lambda random: Wave(**random.wave()))


def spectra(max_waves: int = 256) -> st.SearchStrategy[Spectrum]:
    """A spectrum of any kind, with up to `max_waves` waves."""
    most = count("max_waves", max_waves, 256)
    return _generators().map(lambda random: Spectrum(**random.spectrum(most)))


def points() -> st.SearchStrategy[tuple[float, float]]:
    """A point (x, z) in metres, out to 10,000 km."""
    return _generators().map(_trochoid.Generator.point)


def times() -> st.SearchStrategy[float]:
    """A time in seconds, out to 100 years either way."""
    return _generators().map(_trochoid.Generator.time)


def cases(
    kinds: Kinds = None, *, max_points: int = 64, physics: int = 2
) -> st.SearchStrategy[Case]:
    """A `Case` of any of the kinds "open", "weather" and "site". By default it is of any."""
    most, version = count("max_points", max_points, 65_536), count("physics", physics, 2)

    def case(kind: str, random: _trochoid.Generator) -> Case:
        native, points, time, cutoff = random.case(kind, version, most)
        return Case(Sea.__new__(Sea)._attach(native), np.array(points), time, cutoff)

    return st.builds(case, st.sampled_from(checked_kinds(kinds, but="disturbed")), _generators())


def seas(kinds: Kinds = None, *, physics: int = 2) -> st.SearchStrategy[Sea]:
    """The sea of one of `cases`: from flat water to 256 waves."""
    return cases(kinds, max_points=1, physics=physics).map(lambda case: case.sea)


def parity_cases(kinds: Kinds = None) -> st.SearchStrategy[ParityCase]:
    """A case of the parity kit, to run on your own GPU."""

    def case(kind: str, random: _trochoid.Generator) -> ParityCase:
        return ParityCase._from_native(random.parity_case(kind))

    return st.builds(case, st.sampled_from(checked_kinds(kinds)), _generators())
