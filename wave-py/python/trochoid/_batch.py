"""Many seas that step together, for training a controller."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _bodies, _query, _trochoid
from ._arguments import (
    Floats,
    count,
    floats,
    instances,
    number,
    physics_version,
    thread_count,
    wrong_type,
)
from ._axes import Y_UP
from ._bodies import ACTIONS, AT_REST, IDLE, MOTION, Actions, Given, Motion
from ._control import Freedom, locks
from ._hull import Hull
from ._kinematics import RECORD_COLUMNS, STATE_COLUMNS, Kinematics, State, load_of, state_of
from ._motion import centres
from ._results import Load, Sample, Water
from ._sea import Sea

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SeaBatch:
    """Seas that each have their own time and body. Each gets the bits of `Sea.simulate`.

        seas = Sea.many(Sea.jonswap, height=heights, period=periods, seed=range(4096), physics=2)
        batch = SeaBatch(seas, Hull.model("boat", physics=2))
        batch.step(throttle=1.0, rudder=policy(batch.state))
        batch.reset(abs(batch.state.roll) > 60)

    Every array has a first axis for the seas, or is one value for them all.

    Args:
        seas: any number, and the same sea may be given many times. All have the same axes.
        hull: one for all, one for each, or none if the batch is only sampled.
        step: in seconds.
        time: when each sea starts, in seconds.
        position, rotation, velocity, angular_velocity: how bodies start, as for `Sea.simulate`.
        lock: degrees of freedom to hold, as for `Sea.simulate`. Experimental.
        physics: if given, the version that every sea and hull must have.
    """

    def __init__(
        self,
        seas: Iterable[Sea],
        hull: Hull | Iterable[Hull] | None = None,
        *,
        step: float = 1 / 60,
        time: ArrayLike = 0.0,
        threads: int | None = None,
        physics: int | None = None,
        lock: Freedom | Iterable[Freedom] = (),
        **motion: Unpack[Motion],
    ) -> None:
        self._seas = instances("seas", Sea, seas)
        if not self._seas:
            raise ValueError("seas must not be empty")
        self._hulls = [] if hull is None else instances("hull", Hull, hull)
        if hull is not None and len(self._hulls) not in (1, len(self)):
            raise ValueError(f"hull must be one, or one for each sea, got {len(self._hulls)}")
        self._axes, self._locks = self._seas[0]._axes, locks(lock)
        self._check_axes(self._seas)
        self._axes.check_hulls(self._hulls)
        if physics_version(physics) not in (None, self.physics):
            raise ValueError(
                f"physics must be that of every sea and hull: make each with physics={physics}"
            )
        self._step, self._threads = number("step", step), threads
        _trochoid.check_step(self._step)
        thread_count(threads)
        self._build_native()
        self._heights = np.array([hull._upright for hull in self._hulls] or [0.0])
        self._first = self._read({**motion, "time": time}, np.ones(len(self), dtype=bool))
        self._starts, self._steps = np.zeros(len(self)), np.zeros(len(self))
        self._states = np.zeros((len(self), STATE_COLUMNS))
        self._accelerations = np.zeros((len(self), 6))
        self.reset()

    def _check_axes(self, seas: list[Sea]) -> None:
        if any(sea._axes is not self._axes for sea in seas):
            raise ValueError(f"seas must all have the same axes: here {self._axes.name!r}")

    def _build_native(self) -> None:
        self._native_seas = _trochoid.Seas([sea._native for sea in self._seas])
        self._native_hulls = _trochoid.Hulls([hull._native for hull in self._hulls])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if "_native" not in name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release's have none of these.
        self._axes, self._locks = Y_UP, locks(())
        self._accelerations = np.zeros((len(state["_seas"]), 6))
        vars(self).update(state)
        self._build_native()

    def __len__(self) -> int:
        return len(self._seas)

    @property
    def seas(self) -> tuple[Sea, ...]:
        return tuple(self._seas)

    @property
    def physics(self) -> int | None:
        """The version of the physics that its seas and hulls follow, or `None` if they differ."""
        versions = {sea.physics for sea in self._seas} | {hull.physics for hull in self._hulls}
        return versions.pop() if len(versions) == 1 else None

    @property
    def time(self) -> Floats:
        """Each sea's time, in seconds."""
        return self._starts + self._steps * self._step

    @property
    def state(self) -> State:
        """Each body's state now. Later steps leave it as it is."""
        self._require_hulls()
        return state_of(self._states.copy(), self._axes)

    @property
    def kinematics(self) -> Kinematics:
        """The same with the last step's accelerations, and so with `imu`. Experimental."""
        self._require_hulls()
        records = np.hstack([self._states, self._accelerations])
        return Kinematics._of(records, centres(self._hulls), self._axes)

    def _require_hulls(self) -> None:
        if not self._hulls:
            raise ValueError("this batch has no bodies: give it a hull")

    def step(self, steps: int = 1, **actions: Unpack[Actions]) -> Load:
        """Advances every sea and body and returns the loads of the last step.

        Args:
            steps: how many to take, up to 1,000, with the same actions.
            throttle, rudder, controls: control inputs from -1 to 1, for this call.
            force, torque: at the centre of mass in the world's axes, in N and N·m.
        """
        self._require_hulls()
        given = _bodies.read(actions, ACTIONS, axes=self._axes)
        for name, value in given.items():
            self._check_length(name, value, len(self))
        out, steps = np.empty((len(self), RECORD_COLUMNS)), count("steps", steps, 1000)
        _trochoid.step_each(
            self._native_seas,
            np.stack([self._starts, self._steps], axis=-1),
            (self._step, self._locks),
            steps,
            self._native_hulls,
            self._states,
            _bodies.table(given, ACTIONS, IDLE, (len(self),)),
            out,
            thread_count(self._threads),
        )
        self._states, self._steps = out[:, :STATE_COLUMNS].copy(), self._steps + steps
        self._accelerations = out[:, STATE_COLUMNS : STATE_COLUMNS + 6].copy()
        return load_of(out, self._axes)

    def reset(
        self,
        mask: ArrayLike | None = None,
        *,
        seas: Sea | Iterable[Sea] | None = None,
        time: ArrayLike | None = None,
        **motion: Unpack[Motion],
    ) -> None:
        """Resets the seas where `mask` is true, by default all, to their initial conditions.

        The other arguments override those for this reset only, but new `seas` stay. Each has a
        value for every sea, for every chosen sea, or one for all.
        """
        _trochoid.refuse_masked("mask", mask)
        chosen = np.ones(len(self), dtype=bool) if mask is None else np.asarray(mask)
        if chosen.dtype != bool:
            raise wrong_type("mask", "booleans", mask)
        if chosen.shape != (len(self),):
            raise ValueError(f"mask must have the shape ({len(self)},), got {chosen.shape}")
        indices = np.flatnonzero(chosen).tolist()
        given = {name: value[chosen] for name, value in self._first.items()}
        given.update(self._read({**motion} if time is None else {**motion, "time": time}, chosen))
        own = [self._seas[index] for index in indices]
        if seas is not None:
            new = instances("seas", Sea, seas)
            self._check_axes(new)
            self._check_length("seas", np.empty((len(new), 0)), len(self), len(own))
            own = (
                [new[i] for i in indices] if len(new) == len(self) else (new * len(own))[: len(own)]
            )
        if not indices:
            return

        starts, native = given.pop("time")[:, 0], _trochoid.Seas([sea._native for sea in own])
        heights = np.broadcast_to(self._heights, len(self))[chosen]

        def sample(place: Floats) -> Sample:
            rows = place.reshape(-1, 1, 2)
            return Sample._of(_query.by_row("sample", native, starts, rows, self._threads)[:, 0])

        given = _bodies.place_afloat(given, heights, sample)
        self._states[chosen] = _bodies.table(given, MOTION, AT_REST, (len(own),))
        self._starts[chosen], self._steps[chosen], self._accelerations[chosen] = starts, 0, 0
        if seas is not None:
            for index, sea in zip(indices, own, strict=True):
                self._seas[index] = sea
            self._build_native()

    def _read(self, options: Mapping[str, Any], chosen: NDArray[np.bool_]) -> Given:
        """Each argument with a row for each chosen sea."""
        motion = {name: value for name, value in options.items() if name != "time"}
        given = _bodies.read(motion, MOTION, axes=self._axes, afloat=True)
        if "time" in options:
            given["time"] = floats("time", options["time"])[..., None]
        rows = int(chosen.sum())
        for name, value in given.items():
            self._check_length(name, value, len(self), rows)
            if not np.all(
                np.isfinite(own := value[chosen] if value.shape[:-1] == chosen.shape else value)
            ):
                raise ValueError(f"{name} must be finite")
            given[name] = np.broadcast_to(own, (rows, value.shape[-1])).copy()
        return given

    @staticmethod
    def _check_length(name: str, value: Floats, *lengths: int) -> None:
        if value.shape[:-1] not in [(), (1,), *((length,) for length in lengths)]:
            wanted = " or ".join(map(str, sorted(set(lengths))))
            raise ValueError(f"{name} must have one value, or {wanted}, got {value.shape[:-1]}")

    def _query(self, kind: str, points: ArrayLike, ahead: ArrayLike) -> Floats:
        points, ahead = floats("points", points, _query.WIDTHS[kind][0]), floats("ahead", ahead)
        points = self._axes.inward(points[None] if points.ndim == 1 else points)
        self._check_length("points", np.empty((len(points), 0)), len(self))
        self._check_length("ahead", ahead[..., None], len(self))
        rows = points.reshape(len(points), points[0].size // points.shape[-1], points.shape[-1])
        out = _query.by_row(kind, self._native_seas, self.time + ahead, rows, self._threads)
        return out.reshape(len(self), *points.shape[1:-1], out.shape[-1])

    def height(self, points: ArrayLike, *, ahead: ArrayLike = 0.0) -> Floats:
        """`Sea.height` in each sea, `ahead` seconds after its time. `points` is (seas, ..., 2)."""
        return self._query("height", points, ahead)[..., 0]

    def displacement(self, points: ArrayLike, *, ahead: ArrayLike = 0.0) -> Floats:
        """`Sea.displacement` in each sea, with the arguments of `height`."""
        return self._axes.outward(self._query("displacement", points, ahead))

    def sample(self, points: ArrayLike, *, ahead: ArrayLike = 0.0) -> Sample:
        """`Sea.sample` in each sea, with the arguments of `height`."""
        return Sample._of(self._query("sample", points, ahead))._in(self._axes)

    def water(self, points: ArrayLike, *, ahead: ArrayLike = 0.0) -> Water:
        """`Sea.water` in each sea. `points` is (seas, ..., 3)."""
        return Water._of(self._query("water", points, ahead))._in(self._axes)

    def __repr__(self) -> str:
        time, bodies = self.time, " with bodies" if self._hulls else ""
        return f"<SeaBatch of {len(self)} seas{bodies}, at {time.min():g} to {time.max():g} s>"
