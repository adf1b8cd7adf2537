"""What changes bodies' actions during a run, and what holds them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _bodies, _trochoid
from ._arguments import Floats, Shape, choice, floats, wrong_type
from ._axes import Axes
from ._bodies import ACTIONS, Actions, Given
from ._kinematics import Kinematics

Controller = Callable[[float, Kinematics], Actions | Mapping[str, ArrayLike] | None]
Schedule = Mapping[str, ArrayLike]
Freedom = Literal["surge", "sway", "heave", "roll", "pitch", "yaw"]


def locks(lock: Freedom | Iterable[Freedom]) -> list[bool]:
    """Whether each degree of freedom is locked."""
    names = lock if isinstance(lock, Iterable) and not isinstance(lock, str) else [lock]
    chosen = {choice("lock", name, _trochoid.FREEDOMS) for name in names}
    return [name in chosen for name in _trochoid.FREEDOMS]


class Pilot:
    """Applies a schedule, and then a controller, to the inputs of bodies of one shape."""

    def __init__(
        self, controller: Controller | None, schedule: Schedule | None, shape: Shape, axes: Axes
    ) -> None:
        if not (controller is None or callable(controller)):
            raise wrong_type("controller", "a function of the time and the state", controller)
        self._controller, self._shape, self._axes = controller, shape, axes
        self._times: Floats = np.empty(0)
        self._series: Given = {}
        self._applied = -1
        if schedule is not None:
            self._read(schedule)

    def _read(self, schedule: Schedule) -> None:
        if not hasattr(schedule, "keys") or "time" not in schedule.keys():
            raise wrong_type("schedule", "a dict or a table that has 'time'", schedule)
        series = dict(schedule)
        times = floats("the schedule's time", series.pop("time"))
        if times.ndim != 1 or not (np.isfinite(times).all() and (np.diff(times) > 0).all()):
            raise ValueError("the schedule's time must be a list of finite times that rise")
        self._times, self._series = times, _bodies.read(series, ACTIONS, axes=self._axes)
        for name, value in self._series.items():
            if value.ndim < 2 or len(value) != len(times):
                raise ValueError(f"the schedule's {name} must have a value for each of its times")
            self._check("the schedule's", name, value.shape[1:-1])

    def _check(self, whose: str, name: str, shape: Shape) -> None:
        pairs = zip(shape[::-1], self._shape[::-1], strict=False)
        if len(shape) > len(self._shape) or any(own not in (1, size) for own, size in pairs):
            raise ValueError(f"{whose} {name} must fit bodies of shape {self._shape}, got {shape}")

    def steady_steps(self, time: float, step: float) -> float:
        """For how many steps from this time, at least, it will change nothing more."""
        if self._controller:
            return 1
        if self._applied + 1 == len(self._times):
            return np.inf
        return max(float((self._times[self._applied + 1] - time) // step), 1)

    def actions(self, time: float, state: Callable[[], Kinematics]) -> list[Given]:
        """What changes at this time, in order."""
        changes = []
        # Rounding must not put a change a step late.
        due = int(np.searchsorted(self._times, time + 1e-9, "right")) - 1
        if due != self._applied:
            changes.append({name: value[due] for name, value in self._series.items()})
            self._applied = due
        wanted: Any = self._controller(time, state()) if self._controller else None
        if wanted is not None:
            if not isinstance(wanted, Mapping):
                raise wrong_type(
                    "what the controller returns", "a dict of actions, or None", wanted
                )
            changes.append(_bodies.read(wanted, ACTIONS, axes=self._axes))
            for name, value in changes[-1].items():
                self._check("the controller's", name, value.shape[:-1])
        return changes

    def steer(self, time: float, state: Callable[[], Kinematics], inputs: Floats) -> Floats:
        """The table of inputs, with those changes."""
        for given in self.actions(time, state):
            width = inputs.shape[-1]
            rows = inputs.reshape(*self._shape, width)
            inputs = _bodies.table(given, ACTIONS, rows, self._shape)
        return inputs
