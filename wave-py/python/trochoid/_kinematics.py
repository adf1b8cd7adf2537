"""Where bodies are, how they move, and what sensors on them read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _trochoid
from ._arguments import Floats, broadcast, dense, floats
from ._axes import Axes, AxesName, named
from ._results import LOAD_COLUMNS, Load, Record, columns

STATE_WIDTHS = (3, 4, 3, 3)
STATE_COLUMNS = sum(STATE_WIDTHS)
# The native module's record of a body: its state, two accelerations, and its load.
RECORD_COLUMNS = STATE_COLUMNS + 6 + LOAD_COLUMNS

K = TypeVar("K", bound="Kinematics")


def _for_each(function: Callable[[Floats], Floats], **parts: Floats) -> Floats:
    """Calls the native module with a row of these parts for each body, and returns its vectors."""
    shape = broadcast(**{name: part.shape[:-1] for name, part in parts.items()})
    rows = np.empty((*shape, sum(part.shape[-1] for part in parts.values())))
    views = columns(rows, *(part.shape[-1] for part in parts.values()))
    for view, part in zip(views, parts.values(), strict=True):
        view[...] = part
    return function(rows.ravel()).reshape(*shape, 3)


def _finite(name: str, value: ArrayLike) -> Floats:
    if not np.isfinite(array := floats(name, value, 3)).all():
        raise ValueError(f"{name} must be finite")
    return array


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class State(Record):
    """Where bodies are and how they move. A body's bow is along its +X.

    Starboard is its +Z with Y up, its -Y in ENU, and its +Y in NED.
    """

    position: Floats
    """Of the body's origin, in metres."""
    rotation: Floats
    """Quaternions (x, y, z, w), from the body's axes to the world's."""
    velocity: Floats
    """Of the centre of mass, in m/s."""
    angular_velocity: Floats
    """About the world's axes, in rad/s."""

    _SPATIAL = "position rotation velocity angular_velocity acceleration angular_acceleration"

    @property
    def heave(self) -> Floats:
        """The height of the body's origin, in metres. It is positive up in any axes."""
        return self._height_of(self.position)

    @property
    def heading(self) -> Floats:
        """Where the bow points, in degrees: 0 along +X, and 90 along +Z, or +Y in ENU and NED."""
        return self._angle(0)

    @property
    def pitch(self) -> Floats:
        """In degrees, positive with the bow up, or in ENU down."""
        return self._angle(1)

    @property
    def roll(self) -> Floats:
        """In degrees, positive with starboard down."""
        return self._angle(2)

    @property
    def body_velocity(self) -> Floats:
        """`velocity` along the body's own axes: in NED, u, v and w. Experimental."""
        return self.to_body(self.velocity)

    @property
    def body_rates(self) -> Floats:
        """`angular_velocity` about the body's own axes: in NED, p, q and r. Experimental."""
        return self.to_body(self.angular_velocity)

    def to_world(self, vector: ArrayLike) -> Floats:
        """Vectors (..., 3) in the bodies' axes, turned into the world's."""
        return _for_each(_trochoid.rotate, rotation=self.rotation, vector=_finite("vector", vector))

    def to_body(self, vector: ArrayLike) -> Floats:
        """The reverse of `to_world`."""
        inverse = self.rotation * [1, 1, 1, -1]
        return _for_each(_trochoid.rotate, rotation=inverse, vector=_finite("vector", vector))

    def _angle(self, index: int) -> Floats:
        angles = _trochoid.to_angles(dense(self._axes.inward(self.rotation)).ravel())
        angle: Floats = angles[index::3].reshape(self.rotation.shape[:-1])[()]
        return self._axes.angle(angle) if index < 2 else angle


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Imu(Record):
    """What an ideal inertial measurement unit reads, along its body's axes. Experimental."""

    acceleration: Floats
    """The specific force, in m/s²: at rest it is g, upward."""
    angular_velocity: Floats
    """In rad/s."""


def _unrecorded() -> Any:
    return field(default_factory=lambda: np.zeros(3), repr=False)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Kinematics(State):
    """A state with its accelerations: the means over the step that led to it, or else zero.

    Experimental.
    """

    acceleration: Floats = _unrecorded()
    """Of the centre of mass, in the world's axes, in m/s²."""
    angular_acceleration: Floats = _unrecorded()
    """About the world's axes, in rad/s²."""
    _centres: Floats = _unrecorded()
    """Each body's centre of mass, in its own native frame."""

    @classmethod
    def _of(cls: type[K], records: Floats, centres: Floats, axes: Axes, **others: Any) -> K:
        names, parts = cls._SPATIAL.split(), columns(records, *STATE_WIDTHS, 3, 3)
        return cls(**dict(zip(names, parts, strict=True)), _centres=centres, **others)._in(axes)

    def imu(self, point: ArrayLike = (0.0, 0.0, 0.0)) -> Imu:
        """An IMU at a point of the body's frame, in metres, or at one for each body."""
        axes, point = self._axes, _finite("point", point)
        broadcast(bodies=self.position.shape[:-1], point=point.shape[:-1])
        parts = {name: axes.inward(getattr(self, name)) for name in self._SPATIAL.split()}
        force = _for_each(
            _trochoid.specific_force, **parts, point=axes.inward(point) - self._centres
        )
        rates = np.broadcast_to(self.body_rates, force.shape).copy()
        return Imu(acceleration=axes.outward(force), angular_velocity=rates)


def state_of(records: Floats, axes: Axes) -> State:
    return State._in_order(*columns(records, *STATE_WIDTHS))._in(axes)


def load_of(records: Floats, axes: Axes) -> Load:
    return Load._of(records[..., -LOAD_COLUMNS:])._in(axes)


def rotation(
    *,
    heading: ArrayLike = 0.0,
    pitch: ArrayLike = 0.0,
    roll: ArrayLike = 0.0,
    axes: AxesName = "y-up",
) -> Floats:
    """Quaternions (x, y, z, w) for angles in degrees, which broadcast. `State` has the signs."""
    given, own = {"heading": heading, "pitch": pitch, "roll": roll}, named(axes)
    angles = {name: floats(name, value) for name, value in given.items()}
    shape = broadcast(**{name: angle.shape for name, angle in angles.items()})
    table = np.stack(np.broadcast_arrays(*angles.values()), axis=-1)
    table[..., :2] = own.angle(table[..., :2])
    return own.outward(_trochoid.from_angles(table.ravel()).reshape(*shape, 4))
