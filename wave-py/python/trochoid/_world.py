"""Bodies, lines and disturbances, stepped together."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _bodies, _events, _motion, _trochoid
from ._arguments import FilePath, Floats, count, number, thread_count, wrong_type
from ._axes import AxesName
from ._bodies import ACTIONS, AT_REST, IDLE, MOTION, BodyOptions
from ._control import Controller, Pilot, Schedule
from ._events import Event, Line
from ._hull import Hull
from ._kinematics import RECORD_COLUMNS, STATE_COLUMNS, Kinematics, State, load_of, state_of
from ._picture import FrameContents, Renderable
from ._progress import Progress, reporter
from ._query import Engine, query
from ._results import Load, Sample, Tension, Water, columns
from ._sea import Sea

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _id(name: str, value: int) -> int:
    return count(name, value, 2**32 - 1, least=0)


class World(Renderable):
    """Bodies that make wakes and feel each other's, with lines, splashes and placed waves.

        world = World(sea)
        launch = world.add(Hull.model("boat", physics=2), position=(-40, 0), throttle=1)
        dinghy = world.add(Hull.model("dinghy", physics=2), position=(0, 6))
        world.run(30).plot("roll")

    Experimental. It pickles, and `copy.copy` gives a snapshot. Arrays of bodies or of lines are in
    the order of their ids. Bodies pass through each other. It has its sea's axes.

    Args:
        start: the time, in seconds.
        step: in seconds.
        threads: how many to use. They change no bit.
    """

    def __init__(
        self, sea: Sea, *, start: float = 0.0, step: float = 1 / 60, threads: int | None = None
    ) -> None:
        if not isinstance(sea, Sea):
            raise wrong_type("sea", "a Sea (World.load reads scenes)", sea)
        self._sea, self._step, self._threads = sea, number("step", step), threads
        _trochoid.check_step(self._step)
        thread_count(threads)
        self._native = _trochoid.World(number("start", start))
        # By their numbers in the native world.
        self._hulls: list[Hull] = []
        # The water to query, until the disturbances next change.
        self._seas: _trochoid.Seas | None = None

    @classmethod
    def load(
        cls,
        scene: FilePath,
        *,
        start: float = 0.0,
        step: float = 1 / 60,
        threads: int | None = None,
        axes: AxesName = "y-up",
    ) -> World:
        """A scene file, or one of `presets()`. Its bodies and lines get ids from 0, in order."""
        world = cls(Sea.load(scene, axes=axes), start=start, step=step, threads=threads)
        bodies, _ = _motion.scene_bodies(world._sea, world.time)
        for body, (hull, state, actions, behaviour) in enumerate(bodies):
            world._native.add_body(body, hull._native, state, actions, behaviour)
            world.add_hull(hull)
        world._native.take_from_scene(world._sea._scene or "")
        return world

    @property
    def sea(self) -> Sea:
        """The sea without the world's disturbances. Set it to change the weather."""
        return self._sea

    @sea.setter
    def sea(self, sea: Sea) -> None:
        if not isinstance(sea, Sea):
            raise wrong_type("sea", "a Sea", sea)
        if sea.axes != self._sea.axes:
            raise ValueError(f"sea must have the world's axes, {self._sea.axes!r}")
        self._sea, self._seas = sea, None

    @property
    def time(self) -> float:
        """In seconds."""
        return self._native.time()

    @property
    def ids(self) -> list[int]:
        """Those of the bodies, from the lowest."""
        return self._native.ids()

    @property
    def state(self) -> State:
        """Each body's state now. Later steps leave it as it is."""
        return state_of(self._records(), self._sea._axes)

    @property
    def kinematics(self) -> Kinematics:
        """The same with the last step's accelerations, and so with `imu`. Bytes lack those."""
        return Kinematics._of(self._records(), _motion.centres(self._body_hulls()), self._sea._axes)

    def _records(self) -> Floats:
        return self._native.records().reshape(-1, RECORD_COLUMNS)

    @property
    def loads(self) -> Load:
        """On each body in the last step, with the pull of its lines."""
        return load_of(self._records(), self._sea._axes)

    @property
    def lines(self) -> dict[int, Line]:
        """Each line by its id."""
        lines = dict(self._native.lines())
        for fields in lines.values():
            for end in "point", "to":
                fields[end] = tuple(self._sea._axes.outward(np.array(fields[end])).tolist())
        return {line: Line(**fields) for line, fields in lines.items()}

    def _drawn_lines(self) -> list[Line]:
        """In the native axes. A picture numbers the bodies from 0."""
        place: dict[int | None, int] = {body: index for index, body in enumerate(self.ids)}
        lines = (Line(**fields) for _, fields in self._native.lines())
        return [replace(it, body=place[it.body], to_body=place.get(it.to_body)) for it in lines]

    @property
    def tension(self) -> Tension:
        """In each line during the last step."""
        return Tension._in_order(*columns(self._native.tensions().reshape(-1, 2), 1, 1))

    @property
    def new_events(self) -> list[bytes]:
        """The messages that bodies made in the last step, for peers that do not step them."""
        return self._native.events(True)

    def add(
        self,
        hull: Hull,
        *,
        id: int | None = None,
        wake: bool = True,
        wake_density: float = 2.0,
        lag: float = 0.4,
        **body: Unpack[BodyOptions],
    ) -> int:
        """Adds one body, with the arguments of `Sea.simulate`, and returns its id.

        Args:
            id: by default, one more than the highest.
            wake: whether it makes a wake, and a splash when it falls in.
            wake_density: events in each hull length. More leave fewer false ripples on the track.
            lag: the seconds in which its thrusters cover 63% of a change of throttle.
        """
        if not isinstance(hull, Hull):
            raise wrong_type("hull", "a Hull", hull)
        self._sea._axes.check_hulls([hull])
        new = _id("id", max(self.ids, default=-1) + 1 if id is None else id)
        behaviour = bool(wake), number("wake_density", wake_density), number("lag", lag)
        rows = self._rows({"position": (0, 0), **body}, hull, AT_REST, IDLE)
        self._native.add_body(new, hull._native, *rows, behaviour)
        self.add_hull(hull)
        return new

    def set(self, body: int, /, **values: Unpack[BodyOptions]) -> None:
        """Changes some of a body's controls, forces and state. They hold until the next change."""
        state, actions = map(np.array, self._native.get_body(_id("body", body)))
        hull = self._body_hulls()[self.ids.index(body)] if "position" in values else None
        self._native.set_body(body, *self._rows({**values}, hull, state, actions))

    def _rows(
        self, values: dict[str, Any], hull: Hull | None, state: Floats, actions: Floats
    ) -> tuple[list[float], list[float]]:
        given = _bodies.read(values, MOTION, ACTIONS, axes=self._sea._axes, afloat=True)
        for name, value in given.items():
            if value.ndim > 1:
                raise ValueError(f"{name} must be one body's, got the shape {value.shape}")
        if hull is not None:
            given = _bodies.place_afloat(given, np.array(hull._upright), self._native_sample)
        motion = _bodies.table(given, MOTION, state, ())
        return motion[0].tolist(), _bodies.table(given, ACTIONS, actions, ())[0].tolist()

    def _native_sample(self, place: Floats) -> Sample:
        return Sample._of(self._query("sample", self._sea._axes.outward(place), None, "exact"))

    def _body_hulls(self) -> list[Hull]:
        return [self._hulls[index] for index in self._native.hull_numbers()]

    def remove(self, body: int) -> None:
        """Removes a body and its lines. Its wake runs on."""
        self._native.remove_body(_id("body", body))

    def add_line(self, line: Line, *, id: int | None = None) -> int:
        """Adds a line and returns its id. It replaces any line with that `id`, as a winch would."""
        new = _id("id", max(self.lines, default=-1) + 1 if id is None else id)
        self._native.set_line(new, self._sea._axes.description(line))
        return new

    def remove_line(self, line: int) -> None:
        """Casts off the line with this id."""
        if not self._native.remove_line(_id("line", line)):
            raise ValueError(f"line must be the id of one in the world, got {line}")

    def disturb(self, event: Event) -> bytes:
        """Adds a `Splash`, a `GreatWave`, a `Calm` or a peer's message. Returns its message."""
        message, self._seas = _events.message(event, self.time, self._sea._axes), None
        self._native.hear(message)
        return message

    def withdraw(self, event: Event) -> None:
        """Removes an event at once, if it is there."""
        self._native.forget(_events.message(event, self.time, self._sea._axes))
        self._seas = None

    def step(self) -> None:
        """Advances by one step."""
        self._advance(None)

    def step_for_host(self, *, substeps: int = 1, grounding: bool = False) -> Load:
        """Advances all but the bodies' states, which a physics engine moves, and returns `loads`.

        `set` each body's state first. The arguments are those of `Hull.water_load`.
        """
        self._advance((count("substeps", substeps), bool(grounding)))
        return self.loads

    def _advance(self, host: tuple[int, bool] | None) -> None:
        self._seas = None
        self._native.step(self._sea._native, self._step, host, thread_count(self._threads))

    def run(
        self,
        duration: float,
        *,
        every: int = 1,
        controller: Controller | None = None,
        schedule: Schedule | None = None,
        progress: Progress = None,
    ) -> _motion.Trajectory:
        """Steps for `duration` seconds, with the other arguments of `Sea.simulate`.

        The trajectory has the lines' tension, and its pictures have the wakes.
        """
        steps = _motion.step_count(duration, self._step, every := count("every", every))
        ids, lines, hulls = self.ids, self._drawn_lines(), self._body_hulls()
        pilot = Pilot(controller, schedule, (len(ids),), self._sea._axes)
        times = np.empty(steps // every + 1)
        paths = np.empty((len(times), len(ids), RECORD_COLUMNS))
        tension = np.zeros((len(times), len(lines)))
        times[0], paths[0], tension[0] = self.time, self._records(), self.tension.peak
        events = [(self.time, message) for message in self._native.events(False)]
        with reporter("Floating", progress) as report:
            for done in range(steps):
                for given in pilot.actions(self.time, lambda: self.kinematics):
                    self._act(given)
                self.step()
                record, peak = done // every + 1, self._native.tensions()[1::2]
                times[record], paths[record] = self.time, self._records()
                if done == 0:
                    paths[0, :, STATE_COLUMNS:] = paths[record, :, STATE_COLUMNS:]
                np.copyto(tension[record], peak, where=abs(peak) > abs(tension[record]))
                events += [(self.time, message) for message in self.new_events]
                report((done + 1) / steps)
        others = {"time": times, "tension": tension, "_lines": lines, "_events": events}
        return _motion.trajectory(paths, self._sea, hulls, **others)

    def _act(self, given: _bodies.Given) -> None:
        """Changes some of every body's actions."""
        bodies = {body: self._native.get_body(body) for body in self.ids}
        inputs = np.array([held for _, held in bodies.values()]).reshape(-1, len(IDLE))
        rows = _bodies.table(given, ACTIONS, inputs, (len(bodies),)).tolist()
        for (body, (state, _)), row in zip(bodies.items(), rows, strict=True):
            self._native.set_body(body, state, row)

    def _time_range(self) -> tuple[float, float | None]:
        return self.time, None

    def _contents(self, times: Floats) -> FrameContents:
        if len(times) != 1 or abs(times[0] - self.time) > 1e-9:
            raise ValueError(f"time must be the world's own, {self.time:g} s: `run` records others")
        states = self._records()[None, :, :STATE_COLUMNS]
        events = [(self.time, message) for message in self._native.events(False)]
        hulls, lines = self._body_hulls(), self._drawn_lines()
        return FrameContents(self._sea, hulls, states, np.zeros(1), lines, events)

    def _water(self) -> _trochoid.Seas:
        if self._seas is None:
            self._seas = self._native.seas(self._sea._native)
        return self._seas

    def _query(
        self, kind: str, points: ArrayLike, time: ArrayLike | None, engine: Engine
    ) -> Floats:
        when = self.time if time is None else time
        return query(kind, self._water(), points, when, self._threads, engine, 0.0, self._sea._axes)

    def height(
        self, points: ArrayLike, time: ArrayLike | None = None, *, engine: Engine = "exact"
    ) -> Floats:
        """`Sea.height` with the disturbances, by default at the world's time.

        They are kept for a second after they end, and a later time lacks the wakes yet to be made.
        """
        return self._query("height", points, time, engine)[..., 0][()]

    def displacement(
        self, points: ArrayLike, time: ArrayLike | None = None, *, engine: Engine = "exact"
    ) -> Floats:
        """`Sea.displacement`, with the arguments of `height`."""
        return self._sea._axes.outward(self._query("displacement", points, time, engine))

    def sample(
        self, points: ArrayLike, time: ArrayLike | None = None, *, engine: Engine = "exact"
    ) -> Sample:
        """`Sea.sample`, with the arguments of `height`."""
        return Sample._of(self._query("sample", points, time, engine))._in(self._sea._axes)

    def water(self, points: ArrayLike, time: ArrayLike | None = None) -> Water:
        """`Sea.water`, with the time of `height`."""
        return Water._of(self._query("water", points, time, "exact"))._in(self._sea._axes)

    @property
    def hash(self) -> int:
        """Worlds that agree in this, and in their seas' hashes, stay alike in any language."""
        return self._native.hash()

    def to_bytes(self) -> bytes:
        """All that later steps depend on, but for the sea and the hulls."""
        return self._native.to_bytes()

    def restore(self, data: bytes) -> None:
        """Becomes the world that `to_bytes` saved, to roll back or to join late. See `add_hull`."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise wrong_type("data", "bytes", data)
        self._native.restore(bytes(data))
        self._seas = None

    def add_hull(self, hull: Hull) -> None:
        """Makes a hull known, as `add` does. To restore a peer's world, give its hulls in order."""
        if not isinstance(hull, Hull):
            raise wrong_type("hull", "a Hull", hull)
        if self._native.add_hull(hull._native) == len(self._hulls):
            self._hulls.append(hull)

    def __copy__(self) -> World:
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _native=self._native.copy(), _hulls=[*self._hulls])
        return other

    def __getstate__(self) -> tuple[Sea, float, int | None, list[Hull], bytes]:
        return self._sea, self._step, self._threads, self._hulls, self.to_bytes()

    def __setstate__(self, state: tuple[Sea, float, int | None, list[Hull], bytes]) -> None:
        sea, step, threads, hulls, data = state
        World.__init__(self, sea, step=step, threads=threads)
        for hull in hulls:
            self.add_hull(hull)
        self.restore(data)

    def __repr__(self) -> str:
        sizes = len(self.ids), len(self.lines), len(self._native.events(False))
        return "<World at {:g} s: bodies {}, lines {}, events {}>".format(self.time, *sizes)
