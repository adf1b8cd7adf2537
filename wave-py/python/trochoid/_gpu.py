"""The GPU, which is opened only when something needs it."""

import contextlib
import functools
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from . import _trochoid
from ._arguments import number, wrong_type


@dataclass(frozen=True, kw_only=True)
class Parity:
    """How one back end compared with the scalar CPU."""

    engine: str
    """The name of an instruction set, or of an adapter and its stage."""
    samples: int
    differing: int | None
    """How many samples differ in any bit, or `None` if it could not be run."""
    error: str | None
    """Why it could not be run."""


@contextlib.contextmanager
def quiet_drivers() -> Iterator[None]:
    """Mesa looks for a Wayland display, and prints an error if it has nowhere to look."""
    if sys.platform != "linux" or "XDG_RUNTIME_DIR" in os.environ:
        yield
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_RUNTIME_DIR"] = folder
        try:
            yield
        finally:
            os.environ.pop("XDG_RUNTIME_DIR", None)


@functools.cache
def _device() -> _trochoid.Device:
    with quiet_drivers():
        return _trochoid.Device()


@functools.cache
def _sampler(on: _trochoid.Device) -> _trochoid.Sampler:
    return _trochoid.Sampler(on)


def device() -> _trochoid.Device:
    """The shared device, or a new one if that was lost. A forked child gets a `GpuError`."""
    if _device().is_lost():
        _device.cache_clear()
        _sampler.cache_clear()
    return _device()


def sampler() -> _trochoid.Sampler:
    return _sampler(device())


def adapters() -> list[str]:
    """The GPUs that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, in order of preference."""
    with quiet_drivers():
        return _trochoid.adapters()


def shader(
    dialect: Literal["wgsl", "glsl", "hlsl", "msl", "godot"] = "wgsl",
    *,
    site: bool = False,
    coasts: bool = True,
    disturbances: bool = False,
    up: Literal["y", "z"] = "y",
    handedness: Literal["right", "left"] = "right",
    unit: float = 1.0,
    part: Literal["all", "types", "functions"] = "all",
) -> str:
    """The shader library that gives the CPU's bits, for your own renderer.

    Args:
        site: whether it has the functions for beds, shores, lakes and rivers.
        coasts: whether those include the coasts of physics 2. Experimental.
        disturbances: whether it has those for wakes, splashes and placed waves. Experimental.
        up, handedness, unit: your axes, and metres to your unit of length.
        part: the whole library, or only its structs, or only the functions that follow them.
    """
    for name, word in {
        "dialect": dialect,
        "up": up,
        "handedness": handedness,
        "part": part,
    }.items():
        if not isinstance(word, str):
            raise wrong_type(name, "a name", word)
    extras = bool(site), bool(coasts), bool(disturbances)
    return _trochoid.shader(dialect, extras, up, handedness, number("unit", unit), part)
