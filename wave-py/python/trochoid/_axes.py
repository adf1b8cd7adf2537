"""The axes that a sea or a hull is used in. The native module knows only Y up."""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Literal

import numpy as np

from ._arguments import Floats, choice, floats, number
from ._trochoid import NORTH

AxesName = Literal["y-up", "enu", "ned"]

# The fields of the package's descriptions, and the options of a hull, that depend on the axes.
POINTS = {"position", "point", "to", "axis", "offset", "centre_of_mass", "current", "velocity"}
POINTS |= {"outline", "points"}
NESTED = {"waves", "spectra", "wind", "bed", "lakes", "rivers", "flow", "noise"}
NESTED |= {"propellers", "foils", "fittings", "probes"}


@dataclass(frozen=True)
class Axes:
    """Right-handed axes that share X with the native ones. The others are only swapped and negated,
    so no bit is lost, and a torque or a rotation converts as a vector does."""

    name: AxesName
    vertical: int
    """The index of the vertical axis."""
    up: float
    """Its sign: 1 if it points up."""
    second: float
    """The sign of the other level axis along the native Z."""
    north: float
    """As a native direction, in degrees."""

    def __reduce__(self) -> tuple[Any, tuple[str]]:
        return named, (self.name,)

    @property
    def level(self) -> list[int]:
        """The indices of the level axes."""
        return [0, 3 - self.vertical]

    def _order(self, width: int) -> tuple[list[int], list[float]]:
        """For each native component of a vector or a quaternion: its index here, and its sign."""
        if width == 2:
            return [0, 1], [1, self.second]
        return [0, self.vertical, 3 - self.vertical, 3][:width], [1, self.up, self.second, 1][
            :width
        ]

    def inward(self, array: Floats) -> Floats:
        """Level vectors, vectors or quaternions, by the last axis, in the native axes."""
        if self is Y_UP:
            return array
        order, signs = self._order(array.shape[-1])
        # Adding zero clears the sign of a zero, so that a sea has one hash in any axes.
        return array[..., order] * np.array(signs, array.dtype) + 0.0

    def outward(self, array: Floats) -> Floats:
        """The reverse of `inward`."""
        if self is Y_UP:
            return array
        order, signs = self._order(array.shape[-1])
        return (array * np.array(signs, array.dtype) + 0.0)[..., order]

    def angle(self, degrees: Any) -> Any:
        """A direction, either way: from X towards the other level axis."""
        return degrees if self.second > 0 else 0.0 - degrees

    def matrix(self, matrix: Floats, *, inward: bool) -> Floats:
        """A 3 by 3 tensor, or a 6 by 6 matrix."""
        convert = self.inward if inward else self.outward
        for _ in range(2):
            triples = matrix.reshape(*matrix.shape[:-1], matrix.shape[-1] // 3, 3)
            matrix = convert(triples).reshape(matrix.shape).swapaxes(-1, -2)
        return matrix

    def option(self, name: str, value: Any) -> Any:
        """An argument or a description's field, in the native axes. One of the wrong shape is
        left for its reader to refuse."""
        if self is Y_UP or value is None:
            return value
        if name in NESTED:
            if is_dataclass(value) or not hasattr(value, "__iter__"):
                return self.description(value)
            return [self.description(item) for item in value]
        if name == "direction" and np.ndim(value) == 0:
            return self.angle(number(name, value))
        if name in ("inertia", "added_mass_matrix", "damping_matrix"):
            if (matrix := floats(name, value)).shape in ((3, 3), (6, 6)):
                return self.matrix(matrix, inward=True)
        is_size = name in ("size", "box", "inertia")
        if is_size or name in POINTS or name == "direction":
            if (array := floats(name, value)).shape[-1:] in ((2,), (3,)):
                signs = self.inward(np.ones(array.shape[-1])) if is_size else 1.0
                return self.inward(array) * signs
        return value

    def description(self, item: Any) -> Any:
        """One of the package's dataclasses, such as a `Wave` or a `Bed`, in the native axes."""
        if self is Y_UP or not is_dataclass(item) or isinstance(item, type):
            return item
        own = {it.name: self.option(it.name, getattr(item, it.name)) for it in fields(item)}
        if "extent" in own and self.second < 0:
            # A map's rows run the other way, from its far edge.
            origin, extent = floats("origin", own["origin"], 2), floats("extent", own["extent"], 2)
            rows = "heights" if "heights" in own else "velocity"
            own["origin"] = self.inward(origin + extent * [0, 1])
            own[rows] = np.atleast_1d(floats(rows, own[rows]))[::-1]
        if "moments" in own:
            north = own["north"]
            turn = self.angle if north is None else lambda angle: angle + (self.north - north)
            if own["directions"] is not None:
                own["directions"] = turn(floats("directions", own["directions"]))
            if own["moments"] is not None:
                own["moments"] = floats("moments", own["moments"], 4).copy()
                own["moments"][..., ::2] = turn(own["moments"][..., ::2])
        return replace(item, **own)

    def check_hulls(self, hulls: list[Any]) -> None:
        """A hull with Y up, as a built-in model has by default, floats in any axes."""
        for hull in hulls:
            if hull._axes not in (Y_UP, self):
                raise ValueError(
                    f"the hull has axes={hull.axes!r}, so the sea must too, but has {self.name!r}"
                )


Y_UP = Axes("y-up", 1, 1, 1, NORTH)
_ALL = {axes.name: axes for axes in (Y_UP, Axes("enu", 2, 1, -1, NORTH), Axes("ned", 2, -1, 1, 0))}


def named(name: str) -> Axes:
    choice("axes", name, _ALL)
    return next(axes for axes in _ALL.values() if axes.name == name)
