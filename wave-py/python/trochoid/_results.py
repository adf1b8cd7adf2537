"""The result types. The native module fills tables, and these name the columns."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _trochoid
from ._arguments import Floats
from ._axes import Y_UP, Axes

R = TypeVar("R", bound="Record")


def columns(table: Floats, *widths: int) -> list[Any]:
    """Views of neighbouring columns. A width of 1 has no axis."""
    views, first = [], 0
    for width in widths:
        views.append(table[..., first][()] if width == 1 else table[..., first : first + width])
        first += width
    return views


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Record:
    """Prints a field to a line: its value if that is short, and otherwise its shape."""

    # The fields that depend on the axes. An instance has its own `_axes` only if Y is not up.
    _SPATIAL: ClassVar[str] = ""
    _axes: ClassVar[Axes] = Y_UP

    def _in(self: R, axes: Axes) -> R:
        """This, which the native module gave, in the user's axes."""
        if axes is Y_UP:
            return self
        own = {name: value for name, value in vars(self).items() if name in self._SPATIAL.split()}
        other = replace(self, **{name: axes.outward(value) for name, value in own.items()})
        vars(other)["_axes"] = axes
        return other

    def _height_of(self, position: Floats) -> Floats:
        along = position[..., self._axes.vertical]
        return (along if self._axes.up > 0 else 0.0 - along)[()]

    @classmethod
    def _in_order(cls: type[R], *values: Any) -> R:
        return cls(**dict(zip((field.name for field in fields(cls)), values, strict=True)))

    def __repr__(self) -> str:
        def short(value: Any) -> str:
            if np.size(value) > 8:
                return f"<array {np.shape(value)}>"
            text = np.array2string(np.asarray(value), precision=4, separator=", ")
            return " ".join(text.split())

        shown = (field.name for field in fields(self) if field.repr)
        lines = "".join(f"    {name}={short(getattr(self, name))},\n" for name in shown)
        return f"{type(self).__name__}(\n{lines})"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sample(Record):
    """Samples of the surface. Vectors have one more axis than the rest."""

    position: Floats
    """Where each is in the world, in metres."""
    rest: Floats
    """The (x, z) where this water would lie in a calm, in metres."""
    normal: Floats
    """The unit normal, which always points upward."""
    velocity: Floats
    """In m/s, with any current."""
    crest: Floats
    """The horizontal compression of the surface, from 0 (flat, or a trough) to 1 (a cusp)."""
    folded: NDArray[np.bool_]
    """Whether the surface folds over itself, and so has no single height."""
    wet: NDArray[np.bool_]
    """Whether there is water. A dry point has the bed's height."""
    depth: Floats
    """From the surface to the bed, in metres."""
    level: Floats
    """Height of still water, in metres."""
    current: Floats
    """The sea's or a river's current along X and Z, in m/s."""
    residual: Floats
    """The horizontal distance from the point asked for to the one that was found, in metres."""

    _SPATIAL = "position rest normal velocity current"

    @property
    def height(self) -> Floats:
        """In metres. It is positive up in any axes."""
        return self._height_of(self.position)

    @classmethod
    def _of(cls, table: Floats) -> Sample:
        parts = columns(table, 3, 2, 3, 3, 1, 1, 1, 1, 1, 2, 1)
        parts[5:7] = [flag != 0 for flag in parts[5:7]]
        return cls._in_order(*parts)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Breaker(Record):
    """How the waves break at points. All is zero on dry land and in open water. Experimental."""

    intensity: Floats
    """How hard the water is breaking, from 0 to 1."""
    broken: Floats
    """How far the wave that is passing has broken, from 0 to 1, on its front and behind it."""
    height: Floats
    """That wave's height from trough to crest, in metres."""
    phase: Floats
    """Its phase in radians: 0 on the crest, positive ahead of it and negative behind."""
    direction: Floats
    """Where it is going along X and Z, as a unit vector."""

    _SPATIAL = "direction"

    @classmethod
    def _of(cls, table: Floats) -> Breaker:
        return cls._in_order(*columns(table, 1, 1, 1, 1, 2))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LocalWaves(Record):
    """The sea state at points. Experimental."""

    significant_height: Floats
    """In metres. Where waves break it is an estimate."""
    direction: Floats
    """Where the waves go on average along X and Z, as a unit vector."""

    _SPATIAL = "direction"

    @classmethod
    def _of(cls, table: Floats) -> LocalWaves:
        return cls._in_order(*columns(table, 1, 2))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Water(Record):
    """The water at points under the surface."""

    surface_height: Floats
    """In metres."""
    bed_height: Floats
    """In metres: minus infinity in deep open water."""
    pressure: Floats
    """Gauge pressure, in pascals."""
    velocity: Floats
    """In m/s."""
    density: Floats | float = _trochoid.WATER_DENSITY
    """Of the basin's water, in kg/m³."""

    _SPATIAL = "velocity"

    @classmethod
    def _of(cls, table: Floats) -> Water:
        return cls._in_order(*columns(table, 1, 1, 1, 3, 1))


@dataclass(frozen=True, repr=False, kw_only=True)
class Summary(Record):
    """A sea state in a few figures. Lengths are in metres and periods in seconds."""

    waves: int
    significant_height: float
    peak_period: float
    """Estimated from the waves that were drawn."""
    energy_period: float
    mean_period: float
    zero_crossing_period: float
    steepness_scale: float
    """The factor on horizontal amplitudes, to keep the surface from looping."""
    lift: float
    """How far spectra raise the water to keep its mean on the level."""
    amplitude_sum: float
    """No crest rises higher than this and the lift."""
    horizontal_sum: float
    """No water moves farther sideways than this."""
    displacement_error: float
    """The most that a displacement differs from float64 arithmetic."""
    height_error: float
    """The same for a height, wherever the surface is far from folding."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Hydrostatics(Record):
    """A hull in flat water that fills y < 0. What a pose leaves undefined is NaN."""

    displaced_volume: Floats
    """In m³."""
    draft: Floats
    """The depth of the lowest point, in metres."""
    wetted_area: Floats
    """In m²."""
    waterplane_area: Floats
    """In m²."""
    centre_of_buoyancy: Floats
    """In the world, in metres."""
    centre_of_flotation: Floats
    """In the world, in metres."""
    waterplane_moments: Floats
    """Second moments for roll and for pitch, in m⁴."""
    metacentric_heights: Floats
    """GM for roll and for pitch, in metres. Negative is unstable."""
    added_mass: Floats
    """6 by 6, in the body's axes about its origin, in kg, kg·m and kg·m²."""

    _SPATIAL = "centre_of_buoyancy centre_of_flotation"

    @classmethod
    def _of(cls, table: Floats, axes: Axes) -> Hydrostatics:
        parts = columns(table, 1, 1, 1, 1, 3, 3, 2, 2, 36)
        parts[-1] = axes.matrix(parts[-1].reshape(*table.shape[:-1], 6, 6), inward=False)
        return cls._in_order(*parts)._in(axes)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Load(Record):
    """The water's loads on bodies over a step, in the world's axes. Gravity is not included."""

    force: Floats
    """To apply at the centre of mass, in newtons."""
    torque: Floats
    """About the centre of mass, in N·m."""
    pressure_force: Floats
    """Buoyancy and the Froude-Krylov force alone, as on a body held still, in newtons."""
    pressure_torque: Floats
    """The torque of that pressure, in N·m."""
    thrust: Floats
    """The propellers' part of `force`, in newtons."""
    ground_force: Floats
    """The bed's part of `force`, in newtons."""
    centre_of_buoyancy: Floats
    """In metres."""
    water_velocity: Floats
    """The mean over the wet area, in m/s."""
    displaced_volume: Floats
    """In m³."""
    wetted_area: Floats
    """In m²."""

    _SPATIAL = """force torque pressure_force pressure_torque thrust ground_force
        centre_of_buoyancy water_velocity"""

    @classmethod
    def _of(cls, table: Floats) -> Load:
        return cls._in_order(*columns(table, *[3] * 8, 1, 1))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tension(Record):
    """In lines during a step, in newtons. It is negative in a spring that pushes. Experimental."""

    mean: Floats
    peak: Floats
    """Its value of the greatest size. A snatch can be far shorter than a step."""


LOAD_COLUMNS = 26


def __getattr__(name: str) -> object:
    """The first release's pickles look for `State` here."""
    if name == "State":
        from ._kinematics import State

        return State
    raise AttributeError(name)
