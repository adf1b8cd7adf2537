"""Simulates floating bodies."""

from __future__ import annotations

import math
import time as clock
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _bodies, _plot, _tables, _trochoid
from ._arguments import Floats, count, instances, number, thread_count
from ._bodies import ACTIONS, AT_REST, IDLE, MOTION
from ._control import Controller, Freedom, Pilot, Schedule, locks
from ._events import Line
from ._hull import Hull
from ._kinematics import RECORD_COLUMNS, STATE_COLUMNS, Imu, Kinematics, load_of
from ._picture import FrameContents, Renderable
from ._progress import Progress, reporter
from ._results import Load
from ._warnings import warn

if TYPE_CHECKING:
    import pandas
    import xarray
    from matplotlib.figure import Figure

    from ._sea import Sea

# The seconds of work to aim for between progress reports and checks for Ctrl-C.
CHUNK_SECONDS = 0.1


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trajectory(Kinematics, Renderable):
    """States through time. Each array's first axis is time, and any bodies' axes follow.

    Accelerations and loads are those of the step that ended at each time. At the first time they
    are those of the first step.
    """

    time: Floats
    """In seconds."""
    sea: Sea = field(repr=False)
    hulls: list[Hull] = field(repr=False)
    """One for each body, in the order of the flattened axes."""
    tension: Floats | None = field(default=None, repr=False)
    """From `World.run`: (times, lines) of the peak since the time before, in newtons.

    Experimental.
    """
    loads: Load | None = field(default=None, repr=False)
    """The water's, with the pull of any lines. Only a run of the first release has none.

    Experimental.
    """
    _lines: Sequence[Line] = field(default=(), repr=False)
    _events: Sequence[tuple[float, bytes]] | None = field(default=None, repr=False)

    def plot(self, *names: str) -> Figure:
        """Plots some of heave, roll, pitch and heading against time. It needs matplotlib."""
        return _plot.motion(self, names or ("heave", "roll", "pitch"))

    def imu(self, point: ArrayLike = (0.0, 0.0, 0.0)) -> Imu:
        """An IMU at a point of the body's frame, in metres, at each time. Experimental."""
        if self.loads is None:
            raise ValueError("this run recorded no accelerations: simulate it again")
        return super().imu(point)

    def to_pandas(self) -> pandas.DataFrame:
        """Its motions, loads and tensions, with a row for each time and body. It needs pandas.

        Experimental.
        """
        return _tables.to_pandas(self)

    def to_xarray(self) -> xarray.Dataset:
        """The same with their units, by time, body and axis. It needs xarray. Experimental."""
        return _tables.to_xarray(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release recorded no accelerations.
        unrecorded = "acceleration", "angular_acceleration", "_centres"
        vars(self).update(dict.fromkeys(unrecorded, np.zeros(3)), **state)

    def _time_range(self) -> tuple[float, float | None]:
        return float(self.time[0]), float(self.time[-1])

    def _contents(self, times: Floats) -> FrameContents:
        first, last = self.time[0], self.time[-1]
        if not np.all((times >= first - 1e-9) & (times <= last + 1e-9)):
            raise ValueError(f"time must lie within the trajectory, from {first:g} to {last:g} s")
        after = np.searchsorted(self.time, times - 1e-9)
        parts = self.position, self.rotation, self.velocity, self.angular_velocity
        states = np.concatenate([self._axes.inward(part[after]) for part in parts], axis=-1)
        states = states.reshape(len(times), len(self.hulls), STATE_COLUMNS)
        later = times - self.time[after]
        return FrameContents(self.sea, self.hulls, states, later, self._lines, self._events)


def centres(hulls: Sequence[Hull]) -> Floats:
    return np.array([hull._centre for hull in hulls]).reshape(-1, 3)


def trajectory(records: Floats, sea: Sea, hulls: list[Hull], **others: Any) -> Trajectory:
    """From the native records, by time and then by the bodies' axes."""
    own, loads = centres(hulls).reshape(*records.shape[1:-1], 3), load_of(records, sea._axes)
    return Trajectory._of(records, own, sea._axes, sea=sea, hulls=hulls, loads=loads, **others)


# A hull, a state, an input, and the wake, wake density and lag that it has in a world.
SceneBody = tuple[Hull, list[float], list[float], tuple[bool, float, float]]


def scene_bodies(sea: Sea, start: float) -> tuple[list[SceneBody], bool]:
    """The bodies in the sea's scene, and whether it also has lines or events."""
    if not sea._scene:
        return [], False
    found, needs_world = _trochoid.scene_bodies(sea._scene, sea._native, start)
    hulls = {native: Hull._from_native(native) for native in dict.fromkeys(b[0] for b in found)}
    bodies = [(hulls[hull], state, [0.0] * 6 + held, rest) for hull, state, held, rest in found]
    return bodies, needs_world


def _lone_bodies(sea: Sea, start: float) -> tuple[list[Hull], Floats, Floats]:
    """The hulls, states and inputs of the bodies in the sea's scene."""
    bodies, needs_world = scene_bodies(sea, start)
    if not bodies:
        raise ValueError("hull must be given, for this sea has no scene with bodies")
    if needs_world:
        warn(["simulate leaves out the scene's lines, splashes and placed waves: use World.load"])
    hulls, states, inputs, _ = zip(*bodies, strict=True)
    return list(hulls), np.array(states), np.array(inputs)


def step_count(duration: float, step: float, every: int) -> int:
    """Enough steps to last `duration` seconds, as a multiple of `every`."""
    if not 0 <= (duration := number("duration", duration)) <= 1e10:
        raise ValueError(f"duration must be from 0 to 1e10 s, got {duration:g}")
    # Rounding must not add a step to a duration that is a whole number of them.
    return every * math.ceil(duration / (step * every) - 1e-9)


def simulate(
    sea: Sea,
    hull: Hull | Iterable[Hull] | None,
    duration: float,
    step: float,
    start: float,
    every: int,
    threads: int | None,
    progress: Progress,
    bodies: Mapping[str, Any],
    control: tuple[Controller | None, Schedule | None, Freedom | Iterable[Freedom]],
) -> Trajectory:
    duration, step = number("duration", duration), number("step", step)
    start, every, threads = number("start", start), count("every", every), thread_count(threads)
    _trochoid.check_step(step)
    steps = step_count(duration, step, every)

    given = _bodies.read(bodies, MOTION, ACTIONS, axes=sea._axes, afloat=True)
    if hull is None:
        hulls, states, inputs = _lone_bodies(sea, start)
    else:
        hulls, states, inputs = instances("hull", Hull, hull), AT_REST, IDLE
    sea._axes.check_hulls(hulls)
    hull_shape = () if isinstance(hull, Hull) else (len(hulls),)
    shape = _bodies.shape_of(given, hull=hull_shape)
    if hull is not None or "position" in given:
        heights = np.array([hull._upright for hull in hulls]).reshape(hull_shape)
        given = _bodies.place_afloat(given, heights, lambda place: sea._native_sample(place, start))
    hulls = hulls * (math.prod(shape) // max(len(hulls), 1))
    states = _bodies.table(given, MOTION, states, shape)
    inputs = _bodies.table(given, ACTIONS, np.broadcast_to(inputs, (*shape, len(IDLE))), shape)
    native = _trochoid.Hulls([hull._native for hull in hulls])
    pilot, held = Pilot(*control[:2], shape, sea._axes), (step, locks(control[2]))
    own_centres = centres(hulls).reshape(*shape, 3)

    paths = np.zeros((steps // every + 1, len(states), RECORD_COLUMNS))
    paths[0, :, :STATE_COLUMNS] = states
    last, done, chunk = paths[0], 0, 1

    def now() -> Kinematics:
        return Kinematics._of(last.reshape(*shape, RECORD_COLUMNS).copy(), own_centres, sea._axes)

    with reporter("Floating", progress) as report:
        while True:
            began, time = clock.perf_counter(), start + done * step
            inputs = pilot.steer(time, now, inputs) if steps else inputs
            end = int(min(done + min(chunk, pilot.steady_steps(time, step)), steps))
            kept = paths[done // every + 1 : end // every + 1]
            out = np.zeros((len(states), len(kept) + 1, RECORD_COLUMNS))
            counts = done, end, every
            _trochoid.run(sea._native, start, held, counts, native, states, inputs, out, threads)
            kept[...], last = out[:, :-1].swapaxes(0, 1), out[:, -1]
            if done == 0:
                paths[0, :, STATE_COLUMNS:] = last[:, STATE_COLUMNS:]
            if end - done == chunk and clock.perf_counter() - began < CHUNK_SECONDS / 2:
                chunk *= 2
            states, done = last[:, :STATE_COLUMNS].copy(), end
            report(done / steps if steps else 1.0)
            if done == steps:
                break

    times = start + np.arange(0, steps + 1, every) * step
    return trajectory(paths.reshape(len(paths), *shape, RECORD_COLUMNS), sea, hulls, time=times)
