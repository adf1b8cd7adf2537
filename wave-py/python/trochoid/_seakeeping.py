"""A hull's response to regular waves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _trochoid
from ._arguments import Floats, floats, number, thread_count
from ._results import Record

if TYPE_CHECKING:
    from ._hull import Hull

MOST_WAVES = 100_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Rao(Record):
    """A motion of `amplitude * cos(ωt + phase)`, in a wave that lifts the origin by `cos(ωt)`.

    Experimental.
    """

    amplitude: Floats
    """In metres or degrees, for each metre of the wave's amplitude."""
    phase: Floats
    """In degrees, from -180 to 180."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Response:
    """Response amplitude operators. Each array has the axes of `period`, then those of `heading`.

    Surge, sway and heave are the centre of mass's: along X, along the other level axis, and up.
    The angles have the signs of `State`.

    Experimental.
    """

    period: Floats
    heading: Floats
    surge: Rao
    sway: Rao
    heave: Rao
    roll: Rao
    pitch: Rao
    yaw: Rao


def response(
    hull: Hull,
    period: ArrayLike,
    heading: ArrayLike,
    wave: tuple[float | None, float | None],
    threads: int | None,
) -> Response:
    periods, headings = floats("period", period), floats("heading", heading)
    if periods.size * headings.size > MOST_WAVES:
        raise ValueError(f"period and heading must make at most {MOST_WAVES:,} pairs")
    if not np.isfinite(headings).all():
        raise ValueError("heading must be finite")
    directions = hull._axes.angle(headings).ravel().tolist()
    waves = [(one, other) for one in periods.ravel().tolist() for other in directions]
    amplitude, depth = (
        None if value is None else number(name, value)
        for name, value in zip(("amplitude", "depth"), wave, strict=True)
    )
    rows = hull._native.responses(waves, amplitude, depth, thread_count(threads))
    table, motions = np.array(rows).reshape(*periods.shape, *headings.shape, 6, 2), {}
    for name, motion in zip(_trochoid.FREEDOMS, np.moveaxis(table, -2, 0), strict=True):
        phase = motion[..., 1]
        if hull._axes.second < 0 and name in ("sway", "pitch", "yaw"):
            phase = phase - np.copysign(180, phase)
        motions[name] = Rao(amplitude=motion[..., 0][()], phase=phase[()])
    return Response(period=periods, heading=headings, **motions)
