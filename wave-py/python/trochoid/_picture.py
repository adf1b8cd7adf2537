"""Pictures and animations of a sea or a trajectory."""

from __future__ import annotations

import base64
import errno
import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gpu, _toml, _trochoid
from ._arguments import FilePath, Floats, choice, count, file_path, floats, number, wrong_type
from ._progress import Progress, reporter

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hull import Hull
    from ._sea import Sea

SIZE = 960, 540

# The studio's name for each thing that can be shown.
SHOWS = {"colour": "picture", "position": "position", "normals": "normals", "mask": "mask"}

SETTINGS = "look", "sky", "camera", "ground", "terrain", "prop", "scatter", "start"

# Where a camera that follows a body stands, in lengths of that body.
FOLLOWING = np.array([1.5, 0.55, 1.7])


class View(TypedDict, total=False):
    size: Sequence[int]
    eye: ArrayLike
    target: ArrayLike
    fov: float
    style: Literal["realistic", "cartoon"]
    tier: Literal["low", "medium", "high"]
    settings: Mapping[str, Any]
    progress: Progress


@dataclass(frozen=True)
class Cast:
    """What is in the frames. With no hulls, it is the bodies of the sea's scene."""

    sea: Sea
    hulls: list[Hull] | None = None
    states: Floats = field(default_factory=lambda: np.empty(0))
    later: Floats = field(default_factory=lambda: np.empty(0))


@dataclass(frozen=True)
class Picture:
    """A file that was drawn. It serves as a path, and a PNG or GIF shows itself in Jupyter."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str | None:
        kind = self.path.suffix.lower()[1:]
        if kind not in ("png", "gif") or not self.path.is_file():
            return None
        data = base64.b64encode(self.path.read_bytes()).decode()
        return f'<img src="data:image/{kind};base64,{data}">'


def _size(view: View) -> tuple[int, int]:
    size = view.get("size", SIZE)
    if np.shape(size) != (2,):
        raise wrong_type("size", "a width and a height", size)
    return count("size", size[0], 65536), count("size", size[1], 65536)


def _settings(view: View) -> str:
    settings = view.get("settings", {})
    if not isinstance(settings, Mapping):
        raise wrong_type("settings", "a dict", settings)
    tables = {choice("each key of settings", key, SETTINGS): settings[key] for key in settings}
    for table, name in ("camera", "fov"), ("look", "style"), ("look", "tier"):
        if name in view:
            tables[table] = {**tables.get(table, {}), name: view.get(name)}
    return _toml.dumps(tables)


def _camera(cast: Cast, times: Floats, view: View) -> dict[str, Floats]:
    """The eye and the target in each frame, where they are not the scene's own."""
    camera = {}
    for name, value in ("eye", view.get("eye")), ("target", view.get("target")):
        if value is not None:
            point = floats(name, value, 3)
            if point.shape[:-1] not in ((), times.shape):
                raise ValueError(f"{name} must be one point or one for each of {len(times)} frames")
            camera[name] = np.broadcast_to(point, (len(times), 3))
    if cast.hulls:
        first = cast.states[:, 0]
        place = first[:, :3] + first[:, 7:10] * cast.later[:, None]
        # It stays level with still water, so that the body is seen to rise and fall.
        place[:, 1] = cast.sea.sample(place[:, ::2], times).level
        camera.setdefault("target", place)
        waves = cast.sea.summary(times[0]).significant_height if len(times) else 0.0
        length = max(np.ptp(cast.hulls[0].bounds, axis=0).max(), 2 * waves)
        camera.setdefault("eye", camera["target"] + length * FOLLOWING)
    return camera


def _take(
    cast: Cast, times: Floats, show: str, view: View, report: Callable[[float], object]
) -> SimpleNamespace:
    for name in view.keys() - View.__annotations__.keys():
        raise TypeError(f"unexpected argument {name!r}")
    if not np.all(np.diff(times) >= 0):
        raise ValueError("time must rise from frame to frame")
    camera = {name: points.tolist() for name, points in _camera(cast, times, view).items()}
    return SimpleNamespace(
        sea=cast.sea._native,
        scene=cast.sea._scene,
        settings=_settings(view),
        size=_size(view),
        show=SHOWS[show],
        times=times.tolist(),
        eyes=camera.get("eye"),
        targets=camera.get("target"),
        hulls=None if cast.hulls is None else [hull._native for hull in cast.hulls],
        states=np.ascontiguousarray(cast.states),
        later=cast.later.tolist(),
        report=report,
    )


class Drawn(ABC):
    """What can be drawn. That needs a GPU or Mesa's llvmpipe, and else raises `GpuError`."""

    @abstractmethod
    def _span(self) -> tuple[float, float | None]:
        """The first time and the last, if it has one."""

    @abstractmethod
    def _cast(self, times: Floats) -> Cast: ...

    def render(
        self,
        time: ArrayLike | None = None,
        *,
        show: Literal["colour", "position", "normals", "mask"] = "colour",
        **view: Unpack[View],
    ) -> NDArray[Any]:
        """Draws to an array of (height, width, 3), with a first axis more for a list of times.

        Args:
            time: in seconds, rising. By default it is 0, or a trajectory's first.
            show: "colour" is sRGB in bytes. "position" is the water's, less the eye's, in metres,
                and "normals" its shading normal: both float32, and NaN where no water is drawn.
                "mask" is (height, width), and true where water is.
            size: width and height, in pixels (960, 540).
            eye, target: in metres, one point or one for each frame. By default they are the
                scene's, or follow a trajectory's first body.
            fov: the vertical field of view, in degrees.
            style: "realistic" or "cartoon".
            tier: "low", "medium" or "high".
            settings: tables of a scene file, such as `{"sky": {"sun_elevation": 5}}`.
            progress: as for `Sea.simulate`.
        """
        choice("show", show, SHOWS)
        times = floats("time", self._span()[0] if time is None else time)
        if times.ndim > 1:
            raise ValueError(f"time must be one time or a list, got the shape {times.shape}")
        (width, height), is_float = _size(view), show in ("position", "normals")
        with reporter("Drawing", view.get("progress")) as report:
            take = _take(self._cast(times.ravel()), times.ravel(), show, view, report)
            out: NDArray[Any] = np.empty(
                (*times.shape, height, width, 3), "f4" if is_float else "u1"
            )
            _trochoid.draw(_gpu.device(), take, is_float, out.view(np.uint8))
        if show == "mask":
            return out[..., 0] > 127
        if show == "normals":
            out = np.where(out.any(axis=-1, keepdims=True), 2 * out - 1, np.float32("nan"))
        return out

    def render_to(
        self,
        path: FilePath,
        time: float | None = None,
        *,
        duration: float | None = None,
        fps: float = 30.0,
        **view: Unpack[View],
    ) -> Picture:
        """Draws to a .png, a .gif or a linear .exr, with the options of `render`.

        Args:
            path: in an animation's name, #### gives a numbered file for each frame.
            time: of the first frame, in seconds.
            duration: makes it an animation of this many seconds. A sea gives a still by default,
                and a trajectory all of itself unless `time` is given.
            fps: frames to a second.
        """
        path, (first, last), fps = Path(file_path("path", path)), self._span(), number("fps", fps)
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "path lies in no folder", os.fspath(path))
        if duration is None and time is None and last is not None:
            duration = last - first
        times = np.array([first if time is None else number("time", time)])
        if duration is not None:
            if not (fps > 0 and 0 <= number("duration", duration) * fps <= 1e6):
                raise ValueError("duration and fps must be positive, and give at most 1e6 frames")
            times = times + np.arange(max(round(duration * fps), 1)) / fps
        with reporter("Drawing", view.get("progress")) as report:
            take = _take(self._cast(times), times, "colour", view, report)
            _trochoid.draw_to(_gpu.device(), take, path, None if duration is None else fps)
        return Picture(path.absolute())

    def _thumbnail(self) -> bytes | None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                picture = self.render_to(Path(folder, "sea.png"), size=(640, 360), progress=False)
                return picture.path.read_bytes()
        except _trochoid.GpuError:
            return None
