"""Reads xarray's spectra, in the conventions of the wavespectra package."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _trochoid
from ._arguments import floats
from ._waves import Spectrum, SpectrumOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def is_xarray(value: object) -> bool:
    """It imports nothing: whoever has such a value has imported xarray."""
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(value, xarray.DataArray | xarray.Dataset)


def _checked(data: Any) -> Any:
    """The spectra alone, sorted along each of `time`, `freq` and `dir` that they vary in."""
    if hasattr(data, "data_vars"):
        if "efth" not in data:
            raise ValueError(f"the dataset must have the variable 'efth', got {list(data)}")
        data = data["efth"]
    data = data.squeeze([name for name, size in data.sizes.items() if size == 1 and name != "freq"])
    if "freq" not in data.dims:
        raise ValueError(f"the spectrum must have the dimension 'freq', in Hz, got {data.dims}")
    order = [name for name in ("time", "freq", "dir") if name in data.dims]
    for name in data.dims:
        if name not in order:
            raise ValueError(f"the spectrum must be of one place: choose one {name!r} with .isel")
        if name not in data.coords:
            raise ValueError(f"the spectrum's dimension {name!r} must have coordinates")
    if "rad" in str(units := data.attrs.get("units", "")).lower():
        raise ValueError(f"the spectrum must be in m²/Hz per degree, got the units {units!r}")
    if data.sizes.get("time", 1) > _trochoid.CHANGES:
        raise ValueError(f"the spectrum must have at most {_trochoid.CHANGES} times")
    if data.size > (most := _trochoid.WEATHER_DENSITIES):
        raise ValueError(f"the spectrum must have at most {most} values, got {data.size}")
    if data.size == 0:
        raise ValueError(f"the spectrum must not be empty, got the sizes {dict(data.sizes)}")
    return data.sortby(order).transpose(*order)


@dataclass(frozen=True)
class Records:
    spectra: list[tuple[float, Spectrum]]
    """Each after its time, in seconds from the first."""

    @classmethod
    def of(cls, data: Any, **options: Unpack[SpectrumOptions]) -> Records:
        return data if isinstance(data, Records) else cls(_read(data, **options))


def _read(data: Any, **options: Unpack[SpectrumOptions]) -> list[tuple[float, Spectrum]]:
    """Times with no data at all are left out."""
    data = _checked(data)
    frequency, density = data["freq"].values, floats("the spectrum", data.values)
    times = data["time"].values if "time" in data.dims else np.zeros(1)
    density = density if "time" in data.dims else density[None]
    missing = np.isnan(density).reshape(len(times), -1)
    if (partial := missing.any(axis=1) & ~missing.all(axis=1)).any() or missing.all():
        when = f" at {times[partial.argmax()]}" if "time" in data.dims else ""
        raise ValueError(f"the spectrum has missing values{when}: fill them, as with .fillna(0)")
    times, density = times[~missing[:, 0]], density[~missing[:, 0]]
    seconds = times - times[0]
    seconds = seconds / np.timedelta64(1, "s") if seconds.dtype.kind == "m" else seconds
    if not (np.diff(floats("the spectrum's time", seconds)) > 0).all():
        raise ValueError("the spectrum's times must all differ, and none may be missing")

    def spectrum(table: Any) -> Spectrum:
        if "dir" not in data.dims:
            return Spectrum.table(frequency, table, **options)
        bearings = data["dir"].values
        return Spectrum.directional(frequency, bearings, table, angles="coming-from", **options)

    return list(zip(map(float, seconds), map(spectrum, density), strict=True))
