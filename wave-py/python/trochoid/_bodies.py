"""Gathers the keyword arguments that describe bodies into the native module's tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _trochoid
from ._arguments import Floats, Shape, broadcast, floats
from ._axes import Axes
from ._results import Sample


class Motion(TypedDict, total=False):
    """How bodies start. `Sea.simulate` describes each."""

    position: ArrayLike
    rotation: ArrayLike
    velocity: ArrayLike
    angular_velocity: ArrayLike


class Actions(TypedDict, total=False):
    """What acts on bodies. `Sea.simulate` describes each."""

    force: ArrayLike
    torque: ArrayLike
    controls: ArrayLike
    throttle: ArrayLike
    rudder: ArrayLike


class BodyOptions(Motion, Actions, total=False):
    """Both a `Motion` and `Actions`."""


# Each argument's first column and its width. A width of 0 is one number, with no axis.
Layout = Mapping[str, tuple[int, int]]
MOTION: Layout = {
    "position": (0, 3),
    "rotation": (3, 4),
    "velocity": (7, 3),
    "angular_velocity": (10, 3),
}
ACTIONS: Layout = {
    "force": (0, 3),
    "torque": (3, 3),
    "controls": (6, _trochoid.CONTROLS),
    "throttle": (6 + _trochoid.THROTTLE, 0),
    "rudder": (6 + _trochoid.RUDDER, 0),
}
AT_REST = np.array([0.0] * 6 + [1.0] + [0.0] * 6)
IDLE = np.zeros(6 + _trochoid.CONTROLS)

Given = dict[str, Floats]


def read(options: Mapping[str, Any], *layouts: Layout, axes: Axes, afloat: bool = False) -> Given:
    """Each argument as a native array whose last axis is its own. `afloat` allows (x, z)."""
    known = {name: width for layout in layouts for name, (_, width) in layout.items()}
    given = {}
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"unexpected argument {name!r}: bodies take {', '.join(known)}")
        if name == "controls":
            given[name] = floats(name, value, *range(1, known[name] + 1))
        elif name == "position" and afloat:
            given[name] = axes.inward(floats(name, value, 2, 3))
        elif known[name]:
            given[name] = axes.inward(floats(name, value, known[name]))
        else:
            given[name] = floats(name, value)[..., None]
            if not np.all(np.abs(given[name]) <= 1):
                raise ValueError(f"{name} must be from -1 to 1")
    return given


def shape_of(given: Given, **others: Shape) -> Shape:
    return broadcast(**others, **{name: value.shape[:-1] for name, value in given.items()})


def table(given: Given, layout: Layout, defaults: Floats, shape: Shape) -> Floats:
    """A row for each body, or one row if every body has the same actions."""
    if layout is ACTIONS and all(given[name].ndim == 1 for name in layout if name in given):
        shape = defaults.shape[:-1]
    rows = np.empty((*shape, defaults.shape[-1]))
    rows[...] = defaults
    for name, (first, _) in layout.items():
        if name in given:
            rows[..., first : first + given[name].shape[-1]] = given[name]
    return rows.reshape(-1, defaults.shape[-1])


def place_afloat(given: Given, heights: Floats, sample: Callable[[Floats], Sample]) -> Given:
    """Sets bodies whose position is (x, z) on the surface, `heights` above it, moving with it."""
    place = given.get("position", np.zeros(2))
    if place.shape[-1] == 3:
        return given
    if not np.all(np.isfinite(place)):
        raise ValueError("position must be finite")
    water = sample(place)
    position = water.position + heights[..., None] * [0.0, 1.0, 0.0]
    return {"velocity": water.velocity, **given, "position": position}
