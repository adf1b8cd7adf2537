"""Arranges points and times as the native module takes them: in rows that each share a time."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _gpu, _trochoid
from ._arguments import Floats, broadcast, choice, dense, floats, number, thread_count
from ._axes import Axes

Engine = Literal["exact", "precise", "gpu"]

# How many numbers each query takes and gives for a point.
WIDTHS = {
    "displacement": (2, 3),
    "height": (2, 1),
    "sample": (2, 19),
    "sample_rest": (2, 19),
    "water": (3, 7),
    "wind": (3, 3),
    "breaker": (2, 6),
}


def by_row(
    kind: str,
    seas: _trochoid.Seas,
    times: Floats,
    points: Floats,
    threads: int | None,
    engine: Engine = "exact",
    cutoff: float = 0.0,
) -> Floats:
    """`points` has a row for each time, or one for all."""
    choice("engine", engine, ("exact", "precise", "gpu"))
    out = np.empty((len(times), points.shape[1], WIDTHS[kind][1]))
    _trochoid.query(
        kind,
        seas,
        dense(times),
        dense(points),
        out,
        number("without_waves_below", cutoff),
        engine == "precise",
        _gpu.sampler() if engine == "gpu" else None,
        thread_count(threads),
    )
    return out


def query(
    kind: str,
    seas: _trochoid.Seas,
    points: ArrayLike,
    time: ArrayLike,
    threads: int | None,
    engine: Engine,
    cutoff: float,
    axes: Axes,
) -> Floats:
    """A native table with the shape that `points` and `time` broadcast to, and one more axis."""
    width = WIDTHS[kind][0]
    points, time = axes.inward(floats("points", points, width)), floats("time", time)
    shape = broadcast(points=points.shape[:-1], time=time.shape)
    points = points.reshape((1,) * (len(shape) + 1 - points.ndim) + points.shape)
    time = time.reshape((1,) * (len(shape) - time.ndim) + time.shape)

    # The axes along which time changes go first, wherever the caller has them.
    outer = [axis for axis, size in enumerate(time.shape) if size != 1]
    inner = [axis for axis, size in enumerate(time.shape) if size == 1]
    order = [*outer, *inner, len(shape)]
    rows = 1
    if any(points.shape[axis] != 1 for axis in outer):
        points, rows = np.broadcast_to(points, (*shape, width)), time.size
    points = points.transpose(order).reshape(rows, math.prod(shape[axis] for axis in inner), width)

    out = by_row(kind, seas, time.ravel(), points, threads, engine, cutoff)
    out = out.reshape(*(shape[axis] for axis in order[:-1]), out.shape[-1])
    return out.transpose([order.index(axis) for axis in range(len(order))])
