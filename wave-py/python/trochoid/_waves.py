"""Descriptions of waves: listed waves, spectra and buoy records."""

from __future__ import annotations

import datetime
from dataclasses import KW_ONLY, dataclass, fields
from typing import TYPE_CHECKING, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _trochoid
from ._arguments import FilePath, Floats, count, file_path, floats, wrong_type

if TYPE_CHECKING:
    from typing_extensions import Unpack

Moment = str | datetime.datetime | np.datetime64

GAMMA = _trochoid.GAMMA


@dataclass(frozen=True)
class Wave:
    """One Gerstner wave. With only one of `amplitude` and `steepness` it is a true trochoid."""

    wavelength: float
    """From crest to crest, in metres."""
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


class SpectrumOptions(TypedDict, total=False):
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
    direction: float = 0.0
    spread: float = 30.0
    choppiness: float = 1.0
    waves: int = 64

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
        cls, frequency: ArrayLike, density: ArrayLike, **options: Unpack[SpectrumOptions]
    ) -> Spectrum:
        """A measured spectrum: `density` in m²/Hz at each rising `frequency` in Hz."""
        frequency, density = floats("frequency", frequency), floats("density", density)
        return cls("table", frequency=frequency.copy(), density=density.copy(), **_checked(options))

    @classmethod
    def load(cls, path: FilePath, **options: Unpack[SpectrumOptions]) -> Spectrum:
        """A CSV file with the columns `frequency`, in Hz, and `density`, in m²/Hz."""
        return cls.table(*_trochoid.read_spectrum(file_path("path", path)), **options)

    def __repr__(self) -> str:
        given = ((field.name, getattr(self, field.name), field.default) for field in fields(self))
        shown = [
            f"{name}=<{value.size} values>" if isinstance(value, np.ndarray) else f"{name}={value}"
            for name, value, default in list(given)[1:]
            if isinstance(value, np.ndarray) or value != default
        ]
        return f"Spectrum.{self.kind.replace('-', '_')}({', '.join(shown)})"


def _checked(options: SpectrumOptions) -> SpectrumOptions:
    """Rejects arguments of other kinds of spectrum, which this one would ignore."""
    for name in options.keys() - SpectrumOptions.__annotations__.keys():
        raise TypeError(f"this spectrum takes no argument {name!r}")
    return options


class BuoyFile:
    """A file of spectral wave density from NOAA's National Data Buoy Center, perhaps gzipped."""

    def __init__(self, path: FilePath) -> None:
        self._path = file_path("path", path)
        self._native = _trochoid.Buoy(self._path)

    @property
    def times(self) -> NDArray[np.datetime64]:
        """The time of each row, in UTC."""
        return np.array(self._native.times(), dtype="datetime64[m]")

    def spectrum(
        self,
        time: Moment | None = None,
        *,
        row: int | None = None,
        **options: Unpack[SpectrumOptions],
    ) -> Spectrum:
        """The record of a time in UTC, or else of a row counted from 1, as in a scene file."""
        if time is None and row is None and len(self) == 1:
            row = 1
        if (time is None) == (row is None):
            raise ValueError(f"give either time or row, to choose among the records of {self!r}")
        if time is None:
            return Spectrum.table(*self._native.row(count("row", row)), **options)
        if isinstance(time, datetime.datetime):
            time = time.isoformat()
        if not isinstance(time, str | np.datetime64):
            raise wrong_type("time", "a date and time", time)
        return Spectrum.table(*self._native.at(str(time)), **options)

    def __len__(self) -> int:
        return len(self._native.times())

    def __reduce__(self) -> tuple[type[BuoyFile], tuple[str]]:
        return BuoyFile, (self._path,)

    def __repr__(self) -> str:
        times = self.times
        return f"<BuoyFile {self._path}: {len(times)} rows, {times.min()} to {times.max()}>"
