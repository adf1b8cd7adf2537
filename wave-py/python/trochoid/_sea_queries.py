"""The methods of `Sea` that ask about the water and the air at points and times."""

from __future__ import annotations

from collections.abc import Iterable
from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _bodies, _trochoid
from ._arguments import Floats, dense, floats, instances, number
from ._axes import Y_UP, Axes
from ._hull import Hull
from ._query import Engine, query
from ._results import Breaker, LocalWaves, Sample, Water


class SeaQueries:
    """A base of `Sea`, which sets these fields."""

    _native: _trochoid.Sea
    _native_list: _trochoid.Seas
    _axes: Axes

    def _query(
        self,
        kind: str,
        points: ArrayLike,
        time: ArrayLike,
        threads: int | None,
        engine: Engine = "exact",
        cutoff: float = 0.0,
    ) -> Floats:
        return query(kind, self._native_list, points, time, threads, engine, cutoff, self._axes)

    def _native_sample(self, points: Floats, time: ArrayLike) -> Sample:
        return Sample._of(self._query("sample", self._axes.outward(points), time, None))

    @overload
    def height(  # type: ignore[overload-overlap]
        self,
        points: tuple[float, float],
        time: float = 0.0,
        *,
        threads: int | None = None,
        engine: Engine = "exact",
        without_waves_below: float = 0.0,
    ) -> float: ...

    @overload
    def height(
        self,
        points: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        threads: int | None = None,
        engine: Engine = "exact",
        without_waves_below: float = 0.0,
    ) -> Floats: ...

    def height(
        self,
        points: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        threads: int | None = None,
        engine: Engine = "exact",
        without_waves_below: float = 0.0,
    ) -> float | Floats:
        """The water's height in metres at world points, or where it is dry the bed's.

        (..., 2) in and (...) out, so one point at one time gives a float. See `Sea` for the rest.
        """
        if engine == "exact" and without_waves_below == 0.0 and (threads is None or threads == 1):
            height = self._native.one_height(points, time) if self._axes.second > 0 else None
            if height is not None:
                return height
        table = self._query("height", points, time, threads, engine, without_waves_below)
        return table[..., 0][()]

    def displacement(
        self,
        points: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        threads: int | None = None,
        engine: Engine = "exact",
        without_waves_below: float = 0.0,
    ) -> Floats:
        """How far the water that rests at each point has moved, in metres.

        (..., 2) in and (..., 3) out. See `Sea` for the rest.
        """
        if engine == "exact" and without_waves_below == 0.0 and (threads is None or threads == 1):
            moved = self._native.one_displacement(points, time) if self._axes is Y_UP else None
            if moved is not None:
                return moved
        return self._axes.outward(
            self._query("displacement", points, time, threads, engine, without_waves_below)
        )

    def sample(
        self,
        points: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        rest: bool = False,
        threads: int | None = None,
        engine: Engine = "exact",
        without_waves_below: float = 0.0,
    ) -> Sample:
        """Height, normal, velocity and more at world points, or with `rest` at rest points.

        `points` is (..., 2). See `Sea` for the rest.
        """
        kind = "sample_rest" if rest else "sample"
        table = self._query(kind, points, time, threads, engine, without_waves_below)
        return Sample._of(table)._in(self._axes)

    def water(
        self,
        points: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        threads: int | None = None,
        without_waves_below: float = 0.0,
    ) -> Water:
        """Pressure and velocity under the surface. `points` is (..., 3): x, y and z in metres."""
        table = self._query("water", points, time, threads, "exact", without_waves_below)
        return Water._of(table)._in(self._axes)

    def in_water(
        self,
        points: ArrayLike,
        time: float = 0.0,
        *,
        dry: Hull | Iterable[Hull] = (),
        position: ArrayLike = (0.0, 0.0, 0.0),
        rotation: ArrayLike = (0.0, 0.0, 0.0, 1.0),
    ) -> NDArray[np.bool_]:
        """Whether points (..., 3) are under the surface, over the bed, and in no `dry` hull.

        `position` and `rotation` are the hulls', one for all or one for each. A hull's walls are
        found to within 2% of its size. It is experimental.
        """
        at, hulls = self._axes.inward(floats("points", points, 3)), instances("dry", Hull, dry)
        pose = {"position": position, "rotation": rotation}
        given = _bodies.read(pose, _bodies.MOTION, axes=self._axes)
        shape = _bodies.shape_of(given, dry=(len(hulls),))
        states = _bodies.table(given, _bodies.MOTION, _bodies.AT_REST, shape)
        natives = [hull._native for hull in hulls] * (len(states) // max(len(hulls), 1))
        placed = list(zip(natives, states.tolist(), strict=True))
        found = _trochoid.in_water(self._native, number("time", time), dense(at).ravel(), placed)
        return np.array(found, dtype=bool).reshape(at.shape[:-1])[()]

    def breaker(
        self, points: ArrayLike, time: ArrayLike = 0.0, *, threads: int | None = None
    ) -> Breaker:
        """How the waves break at world points (..., 2). It is experimental."""
        return Breaker._of(self._query("breaker", points, time, threads))._in(self._axes)

    def local_waves(self, points: ArrayLike, time: float = 0.0) -> LocalWaves:
        """The waves' height and direction at points (..., 2) on a coast. It is experimental."""
        at = self._axes.inward(floats("points", points, 2))
        rows = self._native.local_waves(at.reshape(-1, 2).tolist(), number("time", time))
        return LocalWaves._of(np.array(rows).reshape(*at.shape[:-1], 3))._in(self._axes)

    def tide(self, time: float = 0.0) -> float:
        """How far the tide has raised the sea above its level, in metres."""
        return self._native.tide(number("time", time))

    def wind_at(
        self, points: ArrayLike, time: ArrayLike = 0.0, *, threads: int | None = None
    ) -> Floats:
        """The air's velocity in m/s, with its profile by height and its gusts.

        (..., 3) of x, y and z in metres in, and (..., 3) out.
        """
        return self._axes.outward(self._query("wind", points, time, threads))

    def mean_wind(self, time: float = 0.0) -> Floats:
        """The wind's mean velocity along X and Z at 10 m, in m/s."""
        return self._axes.outward(np.array(self._native.flow(number("time", time))[0]))

    def current(self, time: float = 0.0) -> Floats:
        """The uniform current along X and Z, in m/s."""
        return self._axes.outward(np.array(self._native.flow(number("time", time))[1]))

    def drift(self, time: float = 0.0) -> Floats:
        """How far that current has carried the water along X and Z, in metres."""
        return self._axes.outward(np.array(self._native.flow(number("time", time))[2]))
