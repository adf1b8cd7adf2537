"""What a `World` holds besides bodies: lines, splashes and placed waves. All are experimental."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace

from numpy.typing import ArrayLike

from . import _trochoid
from ._arguments import wrong_type
from ._axes import Axes


@dataclass(frozen=True, kw_only=True)
class Line:
    """A straight, weightless anchor rode, mooring, tow, spring or damper. Experimental."""

    body: int
    """The id of the body at its first end."""
    point: ArrayLike = (0.0, 0.0, 0.0)
    """Where it is made fast, in that body's frame, in metres."""
    to_body: int | None = None
    """The id of the body at its other end. By default that is on the ground."""
    to: ArrayLike = (0.0, 0.0, 0.0)
    """Where that end is, in metres: in the other body's frame, or else in the world."""
    stiffness: float
    """In N/m. For a rope it is E·A over its length."""
    length: float | None = None
    """Under no load, in metres. By default it is the distance between its ends."""
    damping: float | None = None
    """In N·s/m. By default it is the stiffness times 0.01 s."""
    pushes: bool = False
    """Whether it pushes when it is short, as a spring does. Otherwise it goes slack."""


@dataclass(frozen=True)
class Splash:
    """Something that struck the water. A cavity opens and rebounds, and rings spread from it.

    Experimental.
    """

    position: ArrayLike
    """Its centre (x, z), in metres."""
    radius: float
    """Of the cavity, in metres: 0.1 for a stone, 0.7 for a cannonball, 8 for a depth charge."""
    _: KW_ONLY
    time: float | None = None
    """When it begins, in seconds. By default it is the world's time."""
    depth: float | None = None
    """Of the cavity, by default 0.7 of its radius. Below zero the water rises first."""
    cavity: bool = True
    """Whether the cavity moves the surface, or only the rings do."""


@dataclass(frozen=True)
class GreatWave:
    """A group of waves that grows, has one great crest at a chosen place and time, and dies.

    Experimental.
    """

    position: ArrayLike
    """Where it peaks: (x, z), in metres."""
    height: float
    """How far the crest then lifts the sea, in metres. At most a twelfth of the wavelength."""
    _: KW_ONLY
    time: float
    """When it peaks, in seconds."""
    wavelength: float | None = None
    """In metres, by default 16 times the height."""
    direction: float = 0.0
    """Where it runs to, in degrees."""
    width: float | None = None
    """The length of its crest in metres, by default 3 wavelengths."""
    rise: float | None = None
    """The seconds that it takes to grow, and again to die away. By default 3 periods."""


@dataclass(frozen=True)
class Calm:
    """A circle in which the sea's own waves are lower. Experimental."""

    position: ArrayLike
    """Its centre (x, z), in metres."""
    radius: float
    """Where the sea is whole again, in metres."""
    _: KW_ONLY
    scale: float = 0.0
    """The share of the waves' height and velocity that is left inside."""
    edge: float = 0.5
    """The share of the radius over which they return."""
    start: float | None = None
    """When the sea begins to fall, in seconds. By default it always has."""
    end: float | None = None
    """When it is whole again, in seconds. By default it never is."""
    fade: float = 5.0
    """The seconds that it takes to fall, and to return."""


Event = Splash | GreatWave | Calm | bytes


def message(event: Event, now: float, axes: Axes) -> bytes:
    if isinstance(event, bytes | bytearray | memoryview):
        return bytes(event)
    if isinstance(event, Splash) and event.time is None:
        event = replace(event, time=now)
    for name, kind in ("splash", Splash), ("great_wave", GreatWave), ("calm", Calm):
        if isinstance(event, kind):
            return _trochoid.event_message(name, axes.description(event))
    raise wrong_type("event", "a Splash, a GreatWave, a Calm or the bytes of a message", event)
