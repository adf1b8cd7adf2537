"""Records from NOAA's National Data Buoy Center (NDBC)."""

from __future__ import annotations

import datetime
import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _trochoid
from ._arguments import FilePath, count, file_path, number, wrong_type
from ._waves import NORTH, Spectrum, SpectrumOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Moment = str | datetime.datetime | np.datetime64


def _text(name: str, time: Moment | None) -> str:
    if isinstance(time, datetime.datetime):
        return time.isoformat()
    if not isinstance(time, str | np.datetime64):
        raise wrong_type(name, "a date and time", time)
    return str(time)


class BuoyFile:
    """A station's file of spectral wave density, perhaps gzipped.

    Args:
        directional: whether to read the station's four files of directions too, which lie beside
            it under NDBC's names. Or their paths: α1, α2, r1 and r2. They need physics 2.
        north: the direction in which north lies, in degrees.
    """

    def __init__(
        self,
        path: FilePath,
        *,
        directional: bool | Sequence[FilePath] = False,
        north: float = NORTH,
    ) -> None:
        self._path, self._north = file_path("path", path), number("north", north)
        if isinstance(directional, bool):
            directional = _trochoid.Buoy.direction_files(self._path) if directional else ()
        elif isinstance(directional, str) or not isinstance(directional, Sequence):
            raise wrong_type("directional", "True, False or four paths", directional)
        if len(directional) not in (0, 4):
            raise ValueError(f"directional must be four paths, got {len(directional)}")
        self._directions = [file_path("directional", each) for each in directional]
        self._native = _trochoid.Buoy(self._path, self._directions or None, self._north)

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
            frequency, density, moments = self._native.row(count("row", row))
        else:
            frequency, density, moments = self._native.at(_text("time", time))
        rows = np.reshape(moments, (-1, 4)) if moments else None
        spectrum = Spectrum.table(frequency, density, moments=rows, **options)
        return replace(spectrum, north=self._north if moments else None)

    def _span(
        self, time: Moment | None, until: Moment | None, rows: Sequence[int] | None
    ) -> list[str]:
        """The first and the last time of a range that is given in either way."""
        if rows is None:
            return [_text("time", time), _text("until", until)]
        if time is not None or until is not None or np.shape(rows) != (2,):
            raise ValueError("give either time and until, or rows as the first and the last")
        return self._native.span([count("rows", row) for row in rows])

    def __len__(self) -> int:
        return len(self._native.times())

    def __reduce__(self) -> tuple[Callable[[str], BuoyFile], tuple[str]]:
        make = functools.partial(BuoyFile, directional=self._directions, north=self._north)
        return make, (self._path,)

    def __repr__(self) -> str:
        times = self.times
        return f"<BuoyFile {self._path}: {len(times)} rows, {times.min()} to {times.max()}>"
