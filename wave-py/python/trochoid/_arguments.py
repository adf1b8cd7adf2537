"""Checks the types and shapes of arguments. The core checks their ranges."""

import operator
import os
import reprlib
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._trochoid import refuse_masked

Floats = NDArray[np.float64]
Shape = tuple[int, ...]
FilePath = str | os.PathLike[str]
T = TypeVar("T")


def wrong_type(name: str, what: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {what}, got {reprlib.repr(value)}")


def floats(name: str, value: ArrayLike, *widths: int) -> Floats:
    """Real numbers as float64. If `widths` are given, the last axis must have one of them."""
    refuse_masked(name, value)
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "fiubO" or value is None:
            raise TypeError
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise wrong_type(name, "real numbers", value) from None
    if widths and (array.ndim == 0 or array.shape[-1] not in widths):
        wanted = " or ".join(f"(..., {width})" for width in widths)
        raise ValueError(f"{name} must have the shape {wanted}, got {array.shape}")
    return array


def number(name: str, value: ArrayLike) -> float:
    array = floats(name, value)
    if array.ndim:
        raise wrong_type(name, "one number", value)
    return float(array)


def vector(name: str, value: ArrayLike, width: int = 3) -> list[float]:
    array = floats(name, value)
    if array.shape != (width,):
        raise ValueError(f"{name} must be {width} numbers, got the shape {array.shape}")
    return [float(entry) for entry in array]


def count(name: str, value: Any, most: int = 2**31 - 1, least: int = 1) -> int:
    refuse_masked(name, value)
    try:
        whole = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if not least <= whole <= most:
        raise ValueError(f"{name} must be from {least} to {most}, got {whole}")
    return whole


def physics_version(physics: int | None) -> int | None:
    return None if physics is None else count("physics", physics, 2)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return count("threads", threads, 4096)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a name", value)
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")
    return value


def file_path(name: str, value: FilePath) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    return os.path.expanduser(value)


def instances(name: str, kind: type[T], value: T | Iterable[T]) -> list[T]:
    """One instance of `kind`, or an iterable of them, as a list."""
    items = list(value) if isinstance(value, Iterable) else [value]
    if not all(isinstance(item, kind) for item in items):
        raise wrong_type(name, f"a {kind.__name__} or a list of them", value)
    return items


def broadcast(**shapes: Shape) -> Shape:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        given = " and ".join(f"{name} {shape}" for name, shape in shapes.items() if shape)
        raise ValueError(f"cannot broadcast {given} together") from None


def dense(array: Floats) -> Floats:
    """The array, C-contiguous and aligned as the native module needs it."""
    flags = array.flags
    return array if flags.c_contiguous and flags.aligned else array.copy()
