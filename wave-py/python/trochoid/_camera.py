"""Calibrated cameras, and labelled pictures from them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gpu, _picture, _trochoid
from ._arguments import Floats, count, floats, number, vector, wrong_type
from ._progress import Progress, reporter
from ._results import Record
from ._warnings import warn

if TYPE_CHECKING:
    from ._axes import Axes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Capture(Record):
    """A labelled picture. For a list of times, each array but `intrinsics` has a first axis more.

    Pixels are counted as in OpenCV: right and down, from the centre of the top left one.

    Experimental.
    """

    SKY: ClassVar[int] = -1
    WATER: ClassVar[int] = -2
    SCENERY: ClassVar[int] = -3

    colour: NDArray[np.uint8]
    """(height, width, 3) of sRGB."""
    depth: NDArray[np.float32]
    """(height, width), in metres along the line of sight. The sky is infinitely far."""
    ids: NDArray[np.int32]
    """(height, width): a body's place among those drawn, or `SKY`, `WATER` or `SCENERY`."""
    boxes: Floats
    """(bodies, 4): left, top, right and bottom of each whole body, even where it is hidden or under
    water, cut to the picture. It is zeros for one that lies outside."""
    visible_boxes: Floats
    """The same round its pixels in `ids`. It is zeros for one that has none."""
    pose: Floats
    """4 by 4, from the camera's right, down and line of sight to the world."""
    intrinsics: Floats
    """3 by 3, from those axes to pixels."""


class Camera:
    """An ideal camera in any pose, in the world or fixed to a body. It is experimental.

        mast = Camera(position=(0.5, 2.5, 0), rotation=trochoid.rotation(pitch=-10), body=0)
        frames = mast.capture(run, time=[10.0, 10.1])

    Like a body, it looks along its own +X, and is upright with no rotation. Its pose is in the axes
    of the sea that it is shown. `render` and `render_to` take it too.

    Args:
        position, rotation: in metres and as (x, y, z, w): in the world, or in its body's frame.
        body: the place of the body that it is fixed to, among those drawn.
        size: width and height, in pixels.
        fov: the vertical field of view, in degrees (50).
        intrinsics: in place of `fov`, OpenCV's matrix [[fx, 0, cx], [0, fy, cy], [0, 0, 1]].
    """

    def __init__(
        self,
        position: ArrayLike,
        rotation: ArrayLike = (0.0, 0.0, 0.0, 1.0),
        *,
        body: int | None = None,
        size: Sequence[int] = (640, 480),
        fov: float | None = None,
        intrinsics: ArrayLike | None = None,
    ) -> None:
        self.position, self.rotation = position, rotation
        self._body = None if body is None else count("body", body, least=0)
        self._size = width, height = _picture.size_of(size)
        if intrinsics is None:
            if not 0.1 <= (angle := number("fov", 50.0 if fov is None else fov)) <= 170:
                raise ValueError(f"fov must be from 0.1 to 170 degrees, got {angle:g}")
            focal = height / 2 / math.tan(math.radians(angle) / 2)
            intrinsics = np.diag([focal, focal, 1])
            intrinsics[:2, 2] = (width - 1) / 2, (height - 1) / 2
        elif fov is not None:
            raise ValueError("fov cannot be given with intrinsics")
        matrix = self._intrinsics = floats("intrinsics", intrinsics).copy()
        if matrix.shape != (3, 3) or matrix.flat[[1, 3, 6, 7, 8]].tolist() != [0, 0, 0, 0, 1]:
            raise ValueError("intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]")
        self._pose()
        # What it last drew, the last time, and the renderer.
        self._kept: tuple[object, float, _trochoid.Session] | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @property
    def body(self) -> int | None:
        return self._body

    @property
    def intrinsics(self) -> Floats:
        return self._intrinsics.copy()

    def _pose(self) -> list[Floats]:
        pose = vector("position", self.position), vector("rotation", self.rotation, 4)
        return [np.array(part) for part in pose]

    def _native(self, axes: Axes) -> tuple[Any, ...]:
        position, rotation = (axes.inward(part).tolist() for part in self._pose())
        return position, rotation, self._intrinsics.flat[[0, 4, 2, 5]].tolist(), self._body

    def capture(
        self,
        source: _picture.Renderable,
        time: ArrayLike | None = None,
        *,
        style: Literal["realistic", "cartoon"] | None = None,
        tier: Literal["low", "medium", "high"] | None = None,
        settings: Mapping[str, Any] | None = None,
        progress: Progress = None,
    ) -> Capture:
        """Draws a `Sea`, a `Trajectory` or a `World`, with the arguments of `Sea.render`.

        While it is shown the same sea and hulls at rising times, it keeps its renderer and its
        models from call to call, and foam carries on as in an animation. You may set `position`
        and `rotation` between calls.
        """
        if not isinstance(source, _picture.Renderable):
            raise wrong_type("source", "a Sea, a Trajectory or a World", source)
        times = source._times(time)
        if times.size == 0:
            raise ValueError("time must not be empty")
        given = {"style": style, "tier": tier, "settings": settings}
        view: Any = {name: value for name, value in given.items() if value is not None}
        contents, (width, height) = source._contents(times.ravel()), self._size
        colour = np.empty((times.size, height, width, 3), np.uint8)
        depth, ids = np.empty(colour.shape[:3], np.float32), np.empty(colour.shape[:3], np.int32)
        boxes, pose = [], np.tile(np.eye(4), (times.size, 1, 1))

        def keep(index: int, picture: Any, labels: tuple[Any, ...]) -> None:
            for frames, flat in (colour, picture), (depth, labels[0]), (ids, labels[1]):
                frames[index] = flat.reshape(frames.shape[1:])
            boxes.append(labels[2].reshape(-1, 2, 4))
            pose[index, :3] = contents.sea._axes.outward(np.array(labels[3])).T

        device, sea = _gpu.device(), contents.sea
        key = device, sea, sea._scene, contents.hulls, repr((contents.lines, view))
        kept, self._kept = self._kept, None
        is_kept = kept is not None and kept[0] == key and bool(np.all(times >= kept[1]))
        session = kept[2] if kept and is_kept else _trochoid.Session()
        with reporter("Drawing", progress) as report:
            view["camera"] = self
            request = _picture.request(contents, times.ravel(), "colour", view, report)
            warnings = _trochoid.capture(device, session, request, keep)
        self._kept = key, float(times.max()), session
        warn([] if is_kept else warnings)

        both, frame = np.array(boxes), slice(None) if times.ndim else 0
        parts = colour, depth, ids, both[:, :, 0], both[:, :, 1], pose
        return Capture._in_order(*(part[frame] for part in parts), self.intrinsics)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_kept": None}

    def __repr__(self) -> str:
        fixed = "" if self._body is None else f" on body {self._body}"
        return "<Camera {} x {}{} at {}>".format(*self._size, fixed, self._pose()[0].tolist())
