"""Descriptions of waves: listed waves, spectra, wind and tide."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, fields
from typing import TYPE_CHECKING, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _trochoid
from ._arguments import FilePath, Floats, choice, file_path, floats, number
from ._axes import Y_UP, AxesName, named

if TYPE_CHECKING:
    from typing_extensions import Unpack

Angles = Literal["coming-from", "going-to", "scene"]

GAMMA = _trochoid.GAMMA
NORTH = _trochoid.NORTH


def coming_from(bearing: float, north: float = NORTH, *, axes: AxesName = "y-up") -> float:
    """The direction of waves or a wind that come from a compass bearing, in degrees.

    `north` is the direction in which north lies: by default along -Z, the top of a map. ENU and NED
    have their own.
    """
    own = named(axes)
    north = number("north", north) if own is Y_UP else own.north
    return float(own.angle(_trochoid.coming_from(number("bearing", bearing), north)))


@dataclass(frozen=True)
class Wind:
    """The wind over the water. It pushes boats, but raises no waves. It needs physics 2."""

    speed: float | None = None
    """Its mean at 10 m, in m/s. By default it follows from the spectra."""
    direction: float | None = None
    """Where it blows to, in degrees. By default it follows from the spectra."""
    _: KW_ONLY
    gusts: float = 0.0
    """The standard deviation of its speed over the mean. About 0.1 is usual at sea."""


@dataclass(frozen=True)
class Tide:
    """The sea's height above its level: `height + amplitude * sin(2π * time / period + phase)`.

    It needs physics 2.
    """

    height: float = 0.0
    """Its steady part, in metres."""
    _: KW_ONLY
    amplitude: float = 0.0
    """Half the range from low water to high, in metres."""
    period: float = 44_714.0
    """In seconds. The default is the moon's."""
    phase: float = 0.0
    """In degrees."""


@dataclass(frozen=True)
class Wave:
    """One Gerstner wave. With only one of `amplitude` and `steepness` it is a true trochoid."""

    wavelength: float
    """From crest to crest, in metres. It is 0 for a wave that has a `period`."""
    amplitude: float | None = None
    """Half the height from trough to crest, in metres."""
    _: KW_ONLY
    steepness: float | None = None
    """Wave number times horizontal amplitude: 0 is a sine wave and 1 a cusp."""
    direction: float = 0.0
    """The direction of travel, in degrees."""
    phase: float = 0.0
    """In degrees: 0 puts a crest at the origin at time 0."""
    speed: float | None = None
    """Phase speed, in m/s. By default it follows from wavelength and depth."""
    period: float | None = None
    """In seconds, for one who drifts with the current. It needs physics 2."""

    @classmethod
    def with_period(
        cls,
        period: float,
        amplitude: float | None = None,
        *,
        steepness: float | None = None,
        direction: float = 0.0,
        phase: float = 0.0,
    ) -> Wave:
        """A wave whose length follows from its period in seconds, and the sea's depth."""
        return cls(
            0.0, amplitude, steepness=steepness, direction=direction, phase=phase, period=period
        )


class SpectrumOptions(TypedDict, total=False):
    """What every way to make a `Spectrum` takes."""

    direction: float
    spread: float
    choppiness: float
    waves: int


@dataclass(frozen=True, eq=False, repr=False)
class Spectrum:
    """A wave spectrum, from which waves are sampled. Make one with a class method.

    Each of those also takes:
        direction: the mean direction of travel, in degrees (0).
        spread: the standard deviation of direction, in degrees (30).
        choppiness: horizontal over vertical amplitude (1). More sharpens crests.
        waves: how many waves are sampled, up to 256 in a sea (64).
    """

    kind: str
    _: KW_ONLY
    height: float | None = None
    period: float | None = None
    gamma: float | None = None
    speed: float | None = None
    fetch: float | None = None
    frequency: Floats | None = None
    density: Floats | None = None
    directions: Floats | None = None
    moments: Floats | None = None
    direction: float = 0.0
    spread: float = 30.0
    choppiness: float = 1.0
    waves: int = 64
    north: float | None = None
    """If its directions came from compass bearings, where north lies among them. Experimental."""

    @classmethod
    def jonswap(
        cls, height: float, period: float, gamma: float = GAMMA, **options: Unpack[SpectrumOptions]
    ) -> Spectrum:
        """A fetch-limited sea, by significant height in metres and peak period in seconds."""
        return cls("jonswap", height=height, period=period, gamma=gamma, **_checked(options))

    @classmethod
    def pierson_moskowitz(
        cls, height: float, period: float, **options: Unpack[SpectrumOptions]
    ) -> Spectrum:
        """A fully developed sea, by significant height in metres and peak period in seconds."""
        return cls("pierson-moskowitz", height=height, period=period, **_checked(options))

    @classmethod
    def tma(
        cls, height: float, period: float, gamma: float = GAMMA, **options: Unpack[SpectrumOptions]
    ) -> Spectrum:
        """JONSWAP reshaped by the sea's depth. `height` is in metres and `period` in seconds."""
        return cls("tma", height=height, period=period, gamma=gamma, **_checked(options))

    @classmethod
    def wind(
        cls, speed: float, fetch: float | None = None, **options: Unpack[SpectrumOptions]
    ) -> Spectrum:
        """A wind sea, by wind speed in m/s and fetch in metres, which by default is unlimited."""
        return cls("wind", speed=speed, fetch=fetch, **_checked(options))

    @classmethod
    def table(
        cls,
        frequency: ArrayLike,
        density: ArrayLike,
        *,
        moments: ArrayLike | None = None,
        **options: Unpack[SpectrumOptions],
    ) -> Spectrum:
        """A measured spectrum: `density` in m²/Hz at each rising `frequency` in Hz.

        `moments` gives it a buoy's directions, under physics 2: a row of α1, r1, α2 and r2 for each
        frequency, whose angles are directions of travel in degrees.
        """
        return cls(
            "table" if moments is None else "moments",
            frequency=floats("frequency", frequency).copy(),
            density=floats("density", density).copy(),
            moments=None if moments is None else floats("moments", moments).copy(),
            **_checked(options),
        )

    @classmethod
    def directional(
        cls,
        frequency: ArrayLike,
        directions: ArrayLike,
        density: ArrayLike,
        *,
        angles: Angles = "scene",
        north: float = NORTH,
        **options: Unpack[SpectrumOptions],
    ) -> Spectrum:
        """`density` in m²/Hz per degree, indexed [frequency, direction]. It needs physics 2.

        `angles` says what `directions` are: compass bearings that waves are "coming-from" or
        "going-to", or the "scene"'s own. The option `direction` turns the whole spectrum.
        """
        start = coming_from(0.0, north)
        turns = {"coming-from": start, "going-to": start - 180.0, "scene": 0.0}
        choice("angles", angles, tuple(turns))
        return cls(
            "directional",
            frequency=floats("frequency", frequency).copy(),
            directions=floats("directions", directions) + turns[angles],
            north=None if angles == "scene" else number("north", north),
            density=floats("density", density).copy(),
            **_checked(options),
        )

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        angles: Angles | None = None,
        north: float = NORTH,
        **options: Unpack[SpectrumOptions],
    ) -> Spectrum:
        """A CSV file with the columns `frequency`, in Hz, and `density`, in m²/Hz.

        With `angles`, it is a table by frequency and direction, as for `directional`.
        """
        name = file_path("path", path)
        frequency, density, directions = _trochoid.read_spectrum(name, angles is not None)
        if angles is None:
            return cls.table(frequency, density, **options)
        rows = np.reshape(density, (len(frequency), -1))
        return cls.directional(frequency, directions, rows, angles=angles, north=north, **options)

    def __repr__(self) -> str:
        given = ((field.name, getattr(self, field.name), field.default) for field in fields(self))
        shown = [
            f"{name}=<{value.size} values>" if isinstance(value, np.ndarray) else f"{name}={value}"
            for name, value, default in list(given)[1:]
            if name != "north" and (isinstance(value, np.ndarray) or value != default)
        ]
        return f"Spectrum.{self.kind.replace('-', '_')}({', '.join(shown)})"


def _checked(options: SpectrumOptions) -> SpectrumOptions:
    """Rejects arguments of other kinds of spectrum, which this one would ignore."""
    for name in options.keys() - SpectrumOptions.__annotations__.keys():
        raise TypeError(f"this spectrum takes no argument {name!r}")
    return options


def __getattr__(name: str) -> object:
    """The first release's pickles look for `BuoyFile` here."""
    if name == "BuoyFile":
        from ._buoy import BuoyFile

        return BuoyFile
    raise AttributeError(name)
