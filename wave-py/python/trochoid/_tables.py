"""A run as a table of pandas or of xarray, which are imported only here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas
    import xarray

    from ._motion import Trajectory

MOTIONS = {
    "position": "m",
    "rotation": "1",
    "heave": "m",
    "heading": "degree",
    "pitch": "degree",
    "roll": "degree",
    "velocity": "m/s",
    "angular_velocity": "rad/s",
    "body_velocity": "m/s",
    "body_rates": "rad/s",
    "acceleration": "m/s2",
    "angular_acceleration": "rad/s2",
}
LOADS = {"force": "N", "torque": "N m", "thrust": "N", "displaced_volume": "m3"}


def _variables(run: Trajectory) -> dict[str, tuple[Any, str]]:
    """Each one's values and unit."""
    found = {name: (getattr(run, name), unit) for name, unit in MOTIONS.items()}
    if run.loads is None:
        return {name: found[name] for name in found if "acceleration" not in name}
    return found | {name: (getattr(run.loads, name), unit) for name, unit in LOADS.items()}


def _body_axes(run: Trajectory) -> list[str]:
    count = run.position.ndim - 2
    return ["body"] if count == 1 else [f"body_{index}" for index in range(count)]


def to_xarray(run: Trajectory) -> xarray.Dataset:
    import xarray

    leading, variables = ["time", *_body_axes(run)], {}
    for name, (values, unit) in _variables(run).items():
        last = ["quaternion" if name == "rotation" else "axis"] * (values.ndim - len(leading))
        variables[name] = leading + last, values, {"units": unit}
    if run.tension is not None:
        variables["tension"] = ["time", "line"], run.tension, {"units": "N"}
    time = "time", run.time, {"units": "s"}
    coords = {"time": time, "axis": list("xyz"), "quaternion": list("xyzw")}
    return xarray.Dataset(variables, coords, {"axes": run.sea.axes, "sea": f"{run.sea.hash:016x}"})


def to_pandas(run: Trajectory) -> pandas.DataFrame:
    import pandas

    shape, table = run.position.shape[:-1], {}
    for name, (values, _) in _variables(run).items():
        if values.ndim == len(shape):
            table[name] = values.ravel()
        else:
            for axis, part in zip("xyzw", np.moveaxis(values, -1, 0), strict=False):
                table[f"{name}_{axis}"] = part.ravel()
    for line, tension in enumerate([] if run.tension is None else run.tension.T):
        table[f"tension_{line}"] = np.repeat(tension, len(run.hulls))
    levels = [run.time.tolist(), *map(range, shape[1:])]
    index = pandas.MultiIndex.from_product(levels, names=["time", *_body_axes(run)])
    return pandas.DataFrame(table, index if len(shape) > 1 else index.get_level_values(0))
