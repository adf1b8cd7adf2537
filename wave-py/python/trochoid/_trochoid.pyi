import os
from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

_Floats = NDArray[np.float64]
_Mesh = tuple[_Floats, NDArray[np.uint32]]
_Table = tuple[list[float], list[float]]

__all__ = [
    "CONTROLS",
    "GAMMA",
    "GRAVITY",
    "RUDDER",
    "THROTTLE",
    "WATER_DENSITY",
    "Buoy",
    "Device",
    "GpuError",
    "Hull",
    "Hulls",
    "Sampler",
    "Sea",
    "Seas",
    "__version__",
    "adapters",
    "check_step",
    "draw",
    "draw_to",
    "from_angles",
    "load_scene",
    "loads",
    "parity",
    "presets",
    "query",
    "read_spectrum",
    "run",
    "scene_bodies",
    "shader",
    "step_each",
    "to_angles",
]

__version__: str
CONTROLS: int
GAMMA: float
GRAVITY: float
RUDDER: int
THROTTLE: int
WATER_DENSITY: float

class GpuError(RuntimeError): ...

@final
class Sea:
    def __new__(cls, desc: object) -> Self: ...
    @staticmethod
    def from_bytes(data: bytes) -> Sea: ...
    def to_bytes(self) -> bytes: ...
    def hash(self) -> int: ...
    def water(self) -> tuple[float, float | None, int, bool]: ...
    def parts(self) -> list[str]: ...
    def with_change(self, target: Sea, start: float, duration: float) -> Sea: ...
    def without_weather_before(self, time: float) -> Sea: ...
    def with_site(self, site: object) -> Sea: ...
    def summary(self, time: float) -> dict[str, float]: ...
    def waves(self, time: float) -> list[list[float]]: ...
    def density(self, frequencies: Sequence[float]) -> list[float]: ...
    def one_height(self, point: object, time: object) -> float | None: ...
    def one_displacement(self, point: object, time: object) -> _Floats | None: ...

@final
class Seas:
    def __new__(cls, seas: Sequence[Sea]) -> Self: ...

@final
class Buoy:
    def __new__(cls, path: str) -> Self: ...
    def times(self) -> list[str]: ...
    def row(self, number: int) -> _Table: ...
    def at(self, time: str) -> _Table: ...

@final
class Hull:
    def __new__(cls, text: str, mesh: _Mesh | None) -> Self: ...
    @property
    def notes(self) -> list[str]: ...
    def source(self) -> _Mesh | None: ...
    def mesh(self) -> _Mesh: ...
    def size(self) -> tuple[float, list[list[float]]]: ...
    def mass(self) -> tuple[float, list[float], list[list[float]]]: ...
    def upright(self) -> float | None: ...
    def hydrostatics(self, position: Sequence[float], rotation: Sequence[float]) -> list[float]: ...
    def righting_arm(self, heel: float) -> float: ...

@final
class Hulls:
    def __new__(cls, hulls: Sequence[Hull]) -> Self: ...

@final
class Device:
    def __new__(cls) -> Self: ...
    def is_lost(self) -> bool: ...
    def destroy(self) -> None: ...

@final
class Sampler:
    def __new__(cls, on: Device) -> Self: ...

def presets() -> list[str]: ...
def load_scene(name: str) -> tuple[Sea, str]: ...
def scene_bodies(
    text: str, sea: Sea, time: float
) -> list[tuple[str, list[float], float, float]]: ...
def read_spectrum(path: str) -> _Table: ...
def query(
    kind: str,
    seas: Seas,
    times: _Floats,
    points: _Floats,
    out: _Floats,
    cutoff: float,
    precise: bool,
    gpu: Sampler | None,
    threads: int,
) -> None: ...
def check_step(seconds: float) -> None: ...
def loads(
    sea: Sea,
    time: float,
    hulls: Hulls,
    states: _Floats,
    inputs: _Floats,
    out: _Floats,
    step: tuple[float, int, bool],
    up: str,
    threads: int,
) -> None: ...
def run(
    sea: Sea,
    start: float,
    seconds: float,
    steps: tuple[int, int, int],
    hulls: Hulls,
    states: _Floats,
    inputs: _Floats,
    out: _Floats,
    threads: int,
) -> None: ...
def step_each(
    seas: Seas,
    times: _Floats,
    seconds: float,
    hulls: Hulls,
    states: _Floats,
    inputs: _Floats,
    out: _Floats,
    threads: int,
) -> None: ...
def to_angles(rotations: _Floats) -> _Floats: ...
def from_angles(angles: _Floats) -> _Floats: ...
def adapters() -> list[str]: ...
def parity(sea: Sea) -> list[tuple[str, int, int | None, str | None]]: ...
def shader(dialect: str, site: bool, up: str, handedness: str, unit: float, part: str) -> str: ...
def draw(on: Device, take: object, is_float: bool, out: NDArray[np.uint8]) -> None: ...
def draw_to(on: Device, take: object, path: os.PathLike[str], fps: float | None) -> None: ...
