"""Plots, which need matplotlib."""

from __future__ import annotations

import math
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import choice, number, vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from ._motion import Trajectory
    from ._sea import Sea

# The latest time that a sea accepts, in seconds, by which every change of weather has ended.
LAST_WEATHER = 1e10

UNITS = {"heave": "m", "roll": "°", "pitch": "°", "heading": "°"}


def _pyplot() -> ModuleType:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plots need matplotlib: pip install matplotlib") from error
    return pyplot


def _axes(given: Axes | None) -> Axes:
    return given or _pyplot().subplots(layout="constrained")[1]


def spectrum(sea: Sea, ax: Axes | None) -> Axes:
    ax, waves, summary = _axes(ax), sea.waves(LAST_WEATHER), sea.summary(LAST_WEATHER)
    drawn = waves["omega"] / math.tau
    density = sea.density(frequency := np.linspace(0, 4 / (summary.mean_period or 4), 800))
    if density.any():
        (line,) = ax.plot(frequency, density)
        ax.fill_between(frequency, density, color=line.get_color(), alpha=0.2)
        ax.plot(drawn, np.zeros_like(drawn), "|", color=line.get_color(), markersize=14)
        ax.set(xlim=(0, frequency[-1]), ylabel="Density (m²/Hz)")
    else:
        ax.vlines(drawn, 0, waves["amplitude"])
        ax.set(xlim=(0, 1.2 * drawn.max(initial=0.1)), ylabel="Amplitude (m)")
    ax.set_ylim(bottom=0, auto=True)
    title = f"Height {summary.significant_height:.3g} m, period {summary.peak_period:.3g} s"
    ax.set(xlabel="Frequency (Hz)", title=title)
    return ax


def surface(sea: Sea, time: float, width: float, centre: ArrayLike, ax: Axes | None) -> Axes:
    time, half, (x, z) = (
        number("time", time),
        number("width", width) / 2,
        vector("centre", centre, 2),
    )
    if not 0 < half < math.inf:
        raise ValueError(f"width must be positive and finite, got {width}")
    across = np.linspace(-half, half, 400)
    found = sea.sample(np.stack(np.meshgrid(x + across, z + across), axis=-1), time)
    rise = np.where(found.wet, found.height - found.level, np.nan)
    most = np.abs(rise[found.wet]).max(initial=1e-3)
    # The second axis runs up the page or down it, as it does seen from above.
    side = half * sea._axes.second
    extent, rise = (x - half, x + half, z + side, z - side), rise[:: int(sea._axes.second)]
    ax = _axes(ax)
    image = ax.imshow(rise, cmap="RdBu_r", vmin=-most, vmax=most, extent=extent)
    ax.figure.colorbar(image, ax=ax, label="Height above still water (m)")
    second = "xyz"[sea._axes.level[1]]
    ax.set(xlabel="x (m)", ylabel=f"{second} (m)", title=f"At {time:g} s", facecolor="tan")
    return ax


def motion(run: Trajectory, names: tuple[str, ...]) -> Figure:
    for name in names:
        choice("each name", name, UNITS)
    pyplot, size = _pyplot(), (8, 0.8 + 1.6 * len(names))
    from ._figure import ShownOnce

    figure: Figure = pyplot.figure(figsize=size, layout="constrained", FigureClass=ShownOnce)
    rows = figure.subplots(len(names), sharex=True, squeeze=False)[:, 0]
    for ax, name in zip(rows, names, strict=True):
        if name == "heave" and len(run.hulls) == 1:
            water = run.sea.height(run.position.reshape(-1, 3)[:, run._axes.level], run.time)
            ax.plot(run.time, water, color="0.7", linewidth=2.5, label="Surface")
            ax.legend(loc="upper right")
        ax.plot(run.time, getattr(run, name).reshape(len(run.time), -1), linewidth=1)
        ax.set(ylabel=f"{name.capitalize()} ({UNITS[name]})", xmargin=0)
        ax.grid(alpha=0.3)
    rows[-1].set_xlabel("Time (s)")
    return figure
