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

from . import _gpu, _trochoid
from ._arguments import FilePath, Floats, choice, count, file_path, floats, number, wrong_type
from ._progress import Progress, reporter
from ._warnings import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._camera import Camera
    from ._events import Line
    from ._hull import Hull
    from ._sea import Sea

SIZE = 960, 540

# The renderer's name for each output.
SHOWS = {"colour": "picture", "position": "position", "normals": "normals", "mask": "mask"}

SETTINGS = "look", "sky", "light", "camera", "ground", "terrain", "prop", "scatter", "start"

# The offset of a camera from the body that it follows, in lengths of that body.
CHASE_OFFSET = np.array([1.5, 0.55, 1.7])


class View(TypedDict, total=False):
    """The options of a picture. `Sea.render` describes each."""

    camera: Camera
    size: Sequence[int]
    eye: ArrayLike
    target: ArrayLike
    fov: float
    style: Literal["realistic", "cartoon"]
    tier: Literal["low", "medium", "high"]
    settings: Mapping[str, Any]
    progress: Progress


@dataclass(frozen=True)
class FrameContents:
    """The sea and the bodies to draw. With no hulls, the bodies are those of the sea's scene."""

    sea: Sea
    hulls: list[Hull] | None = None
    states: Floats = field(default_factory=lambda: np.empty(0))
    """For each frame and each body, the first recorded state at or after the frame's time."""
    later: Floats = field(default_factory=lambda: np.empty(0))
    """Each frame's time minus the time of its states, in seconds."""
    lines: Sequence[Line] = ()
    """Between those bodies, numbered from 0."""
    events: Sequence[tuple[float, bytes]] | None = None
    """If the bodies were in a world, each event's message after the time at which it had that."""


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
    from ._camera import Camera

    if "camera" not in view:
        return size_of(view.get("size", SIZE))
    if not isinstance(view["camera"], Camera):
        raise wrong_type("camera", "a Camera", view["camera"])
    for name in view.keys() & {"size", "eye", "target", "fov"}:
        raise ValueError(f"{name} cannot be given with a camera, which has its own")
    return view["camera"].size


def size_of(size: Sequence[int]) -> tuple[int, int]:
    if np.shape(size) != (2,):
        raise wrong_type("size", "a width and a height", size)
    return count("size", size[0], 65536), count("size", size[1], 65536)


def _scene(sea: Sea, view: View) -> _trochoid.Scene:
    """The sea's scene, or an empty one, with the view's settings in place of its own."""
    settings = view.get("settings", {})
    if not isinstance(settings, Mapping):
        raise wrong_type("settings", "a dict", settings)
    tables = {choice("each key of settings", key, SETTINGS): settings[key] for key in settings}
    for table, name in ("camera", "fov"), ("look", "style"), ("look", "tier"):
        if name in view:
            tables[table] = {**tables.get(table, {}), name: view.get(name)}
    if not sea._scene:
        # The default camera stands above the sea's level.
        tables |= {"format": sea.physics, "sea": {"level": sea.level}}
    return _trochoid.Scene(sea._scene or "", tables)


def _camera(contents: FrameContents, times: Floats, view: View) -> dict[str, Floats]:
    """The eye and the target in each frame, where they are not the scene's own."""
    camera = {}
    for name, value in ("eye", view.get("eye")), ("target", view.get("target")):
        if value is not None:
            point = contents.sea._axes.inward(floats(name, value, 3))
            if point.shape[:-1] not in ((), times.shape):
                raise ValueError(f"{name} must be one point or one for each of {len(times)} frames")
            camera[name] = np.broadcast_to(point, (len(times), 3))
    if contents.hulls:
        first = contents.states[:, 0]
        place = first[:, :3] + first[:, 7:10] * contents.later[:, None]
        # It stays level with still water, so that the body is seen to rise and fall.
        place[:, 1] = contents.sea._native_sample(place[:, ::2], times).level
        camera.setdefault("target", place)
        waves = contents.sea.summary(times[0]).significant_height if len(times) else 0.0
        length = max(np.ptp(contents.hulls[0].bounds, axis=0).max(), 2 * waves)
        camera.setdefault("eye", camera["target"] + length * CHASE_OFFSET)
    return camera


def request(
    contents: FrameContents, times: Floats, show: str, view: View, report: Callable[[float], object]
) -> SimpleNamespace:
    for name in view.keys() - View.__annotations__.keys():
        raise TypeError(f"unexpected argument {name!r}")
    if not np.all(np.diff(times) >= 0):
        raise ValueError("time must rise from frame to frame")
    camera = {name: points.tolist() for name, points in _camera(contents, times, view).items()}
    return SimpleNamespace(
        sea=contents.sea._native,
        scene=_scene(contents.sea, view),
        size=_size(view),
        camera=view["camera"]._native(contents.sea._axes) if "camera" in view else None,
        show=SHOWS[show],
        times=times.tolist(),
        eyes=camera.get("eye"),
        targets=camera.get("target"),
        hulls=None if contents.hulls is None else [hull._native for hull in contents.hulls],
        states=np.ascontiguousarray(contents.states),
        later=contents.later.tolist(),
        lines=contents.lines,
        events=contents.events,
        report=report,
    )


class Renderable(ABC):
    """The drawing methods. Without a GPU or Mesa's llvmpipe they raise `GpuError`."""

    @abstractmethod
    def _time_range(self) -> tuple[float, float | None]:
        """The first time and the last, if it has one."""

    @abstractmethod
    def _contents(self, times: Floats) -> FrameContents: ...

    def _times(self, time: ArrayLike | None) -> Floats:
        times = floats("time", self._time_range()[0] if time is None else time)
        if times.ndim > 1:
            raise ValueError(f"time must be one time or a list, got the shape {times.shape}")
        return times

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
            camera: a `Camera`, in place of those four.
            style: "realistic" or "cartoon".
            tier: "low", "medium" or "high".
            settings: tables of a scene file, which has Y up, such as
                `{"sky": {"sun_elevation": 5}}`.
            progress: as for `Sea.simulate`.
        """
        choice("show", show, SHOWS)
        times = self._times(time)
        contents = self._contents(times.ravel())
        (width, height), is_float = _size(view), show in ("position", "normals")
        with reporter("Drawing", view.get("progress")) as report:
            wanted = request(contents, times.ravel(), show, view, report)
            out: NDArray[Any] = np.empty(
                (*times.shape, height, width, 3), "f4" if is_float else "u1"
            )
            warn(_trochoid.draw(_gpu.device(), wanted, is_float, out.view(np.uint8)))
        if show == "mask":
            return out[..., 0] > 127
        if show == "normals":
            out = np.where(out.any(axis=-1, keepdims=True), 2 * out - 1, np.float32("nan"))
        return contents.sea._axes.outward(out) if is_float else out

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
        path, (first, last), fps = (
            Path(file_path("path", path)),
            self._time_range(),
            number("fps", fps),
        )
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
            wanted = request(self._contents(times), times, "colour", view, report)
            rate = None if duration is None else fps
            warn(_trochoid.draw_to(_gpu.device(), wanted, path, rate))
        return Picture(path.absolute())

    def _thumbnail(self) -> bytes | None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                picture = self.render_to(Path(folder, "sea.png"), size=(640, 360), progress=False)
                return picture.path.read_bytes()
        except _trochoid.GpuError:
            return None
