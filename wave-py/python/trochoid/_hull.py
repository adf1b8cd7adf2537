"""Hulls, and their fittings and probes."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _bodies, _seakeeping, _trochoid
from ._arguments import (
    FilePath,
    Floats,
    choice,
    count,
    file_path,
    floats,
    instances,
    number,
    thread_count,
    vector,
    wrong_type,
)
from ._axes import Y_UP, Axes, AxesName, named
from ._bodies import ACTIONS, AT_REST, IDLE, MOTION, BodyOptions
from ._results import LOAD_COLUMNS, Hydrostatics, Load
from ._warnings import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._sea import Sea

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Propeller:
    """Thrust along a shaft, which fades as the disc leaves the water or the boat gains speed."""

    position: ArrayLike
    """In the body's frame, in metres."""
    diameter: float
    """In metres."""
    thrust: float
    """At full throttle and no speed, in newtons."""
    _: KW_ONLY
    direction: ArrayLike | None = None
    """The direction of its thrust (+X)."""
    top_speed: float | None = None
    """The speed at which no thrust is left (30 m/s)."""
    control: int | None = None
    """Which of `controls` it follows (0, the throttle)."""


@dataclass(frozen=True)
class Foil:
    """A keel, or with a `max_angle` a rudder."""

    position: ArrayLike
    """In the body's frame, in metres."""
    span: float
    """In metres."""
    chord: float
    """In metres."""
    _: KW_ONLY
    max_angle: float | None = None
    """Its deflection at full control (0 degrees)."""
    direction: ArrayLike | None = None
    """Towards its leading edge (+X)."""
    axis: ArrayLike | None = None
    """Along its span (+Y)."""
    control: int | None = None
    """Which of `controls` it follows (1, the rudder)."""


@dataclass(frozen=True)
class Sail(Foil):
    """A foil whose dry part works in the wind. It is experimental, and goes in `fittings`."""


@dataclass(frozen=True)
class Thruster:
    """A propeller that can steer like an outboard. It is experimental, and goes in `fittings`."""

    position: ArrayLike
    """In the body's frame, in metres."""
    diameter: float
    """In metres."""
    _: KW_ONLY
    thrust: float | None = None
    """At full throttle and no speed, in newtons. Give this or `power`."""
    power: float | None = None
    """Delivered to it at full throttle, in watts."""
    direction: ArrayLike | None = None
    """The direction of its thrust when it is centred (+X)."""
    top_speed: float | None = None
    """The speed at which no thrust is left (30 m/s)."""
    control: int | None = None
    """Which of `controls` drives it (0, the throttle)."""
    max_angle: float | None = None
    """How far it turns at full control (0 degrees)."""
    axis: ArrayLike | None = None
    """What it turns about (+Y)."""
    steering: int | None = None
    """Which of `controls` turns it (1, the rudder)."""


@dataclass(frozen=True)
class Probe:
    """A block of buoyancy, for a hull that is placed by hand."""

    position: ArrayLike
    """In the body's frame, in metres."""
    volume: float
    """In m³."""
    _: KW_ONLY
    size: ArrayLike | None = None
    """Its sides, in metres. By default it is a cube."""


class HullOptions(TypedDict, total=False):
    """Every way to make a hull also takes the keys of a scene's `[[body]]`:
    density, mass or draft: kg/m³ over its volume (500), kg, or the keel's depth in metres.
    centre_of_mass, inertia: in its own frame: metres, and 3 moments or a tensor in kg·m².
    propellers, foils: lists of `Propeller` and `Foil`.
    fittings: a list of `Thruster`, `Foil` and `Sail`. Experimental.
    probes: a number of probes to use in place of triangles, or a list of `Probe`.
    shortest_wave: edges are split to an eighth of this, in metres (its length, or 8 m).
    triangles: the most that it may have (2048).
    exclude, below, offset, proxy, proxy_triangles: what part of a model floats.
    pressure_drag, skin_drag, wave_damping, added_mass, windage: factors on the estimates (1).
    added_mass_matrix, damping_matrix: your own, 6 by 6, laid out as `Hydrostatics.added_mass`.
        Experimental.
    resistance: your own curve, as rows of a speed in m/s and a force in newtons. Experimental.
    physics: the version of the physics (2). 1 keeps the first release's forces.
    axes: "y-up", "enu" or "ned": those of its vertices, its options and its results.
    """

    density: float
    mass: float
    draft: float
    centre_of_mass: ArrayLike
    inertia: ArrayLike
    propellers: Sequence[Propeller]
    foils: Sequence[Foil]
    fittings: Sequence[Thruster | Foil | Sail]
    probes: int | Sequence[Probe]
    offset: ArrayLike
    exclude: Sequence[str]
    below: float
    proxy: Literal["auto", "always", "never"]
    proxy_triangles: int
    triangles: int
    shortest_wave: float
    pressure_drag: float
    skin_drag: float
    wave_damping: float
    added_mass: float
    windage: float
    added_mass_matrix: ArrayLike
    damping_matrix: ArrayLike
    resistance: ArrayLike
    physics: int
    axes: AxesName


def _lists_options(maker: F) -> F:
    """Adds the options to its help."""
    texts = maker.__doc__, HullOptions.__doc__
    maker.__doc__ = "\n\n".join(inspect.cleandoc(text or "") for text in texts)
    return maker


def _fitting_tables(fittings: Any) -> list[dict[str, Any]]:
    tables = []
    for item in fittings if isinstance(fittings, Iterable) else [fittings]:
        kind = next((kind for kind in (Thruster, Sail, Foil) if isinstance(item, kind)), None)
        if kind is None:
            raise wrong_type("fittings", "a list of Thruster, Foil and Sail", item)
        tables.append({"kind": kind.__name__.lower(), **asdict(item)})
    return tables


def _axes_of(options: HullOptions) -> Axes:
    return named(options.get("axes") or "y-up")


def _body_table(shape: dict[str, Any], options: HullOptions) -> dict[str, Any]:
    """The arguments as a scene's `[[body]]`, so that the scene reader checks them."""
    axes = _axes_of(options)
    body = {name: axes.option(name, value) for name, value in shape.items()}
    hull: dict[str, Any] = {}
    value: Any
    for name, value in options.items():
        if name not in HullOptions.__annotations__:
            known = ", ".join(HullOptions.__annotations__)
            raise TypeError(f"unexpected argument {name!r}: a hull takes {known}")
        if value is None or name == "axes":
            continue
        value = axes.option(name, value)
        if name in ("density", "mass", "draft"):
            body[name] = number(name, value)
        elif name == "inertia" and floats(name, value).shape == (3, 3):
            body[name] = floats(name, value)
        elif name in ("centre_of_mass", "inertia"):
            body[name] = vector(name, value)
        elif name == "fittings":
            body["fitting"] = _fitting_tables(value)
        elif name in ("propellers", "foils") or (name == "probes" and isinstance(value, Iterable)):
            kind: Any = {"propellers": Propeller, "foils": Foil, "probes": Probe}[name]
            items = instances(name, kind, value)
            if any(isinstance(item, Sail) for item in items):
                raise TypeError("a Sail goes in fittings, not in foils")
            body[name[:-1]] = [asdict(item) for item in items]
        else:
            hull[name] = value
    return {**body, "hull": hull or None}


@_lists_options
class Hull:
    """A shape that floats, with its mass and its fittings. It is immutable, and it pickles.

    `Hull(vertices, faces)` takes triangles: (n, 3) points in metres with the bow along +X, and
    (m, 3) indices into them. A mesh that is not watertight is repaired, with a warning.
    """

    def __init__(
        self, vertices: ArrayLike, faces: ArrayLike, /, **options: Unpack[HullOptions]
    ) -> None:
        points, indices = floats("vertices", vertices, 3), floats("faces", faces, 3)
        if points.ndim != 2 or indices.ndim != 2:
            raise ValueError("vertices and faces must each have the shape (n, 3)")
        if not np.all((indices >= 0) & (indices < len(points)) & (indices == np.floor(indices))):
            raise ValueError(f"faces must be whole numbers from 0 to {len(points) - 1}")
        mesh = _axes_of(options).inward(points).flatten(), indices.astype(np.uint32).ravel()
        self._attach(_trochoid.Hull(_body_table({}, options), mesh), _axes_of(options))
        warn(self._native.warnings)

    @classmethod
    @_lists_options
    def load(
        cls,
        path: FilePath,
        *,
        scale: float = 1.0,
        up: Literal["x", "y", "z"] = "y",
        **options: Unpack[HullOptions],
    ) -> Hull:
        """An OBJ, STL, glTF or GLB file. `scale` is metres to its unit, and `up` its up axis."""
        path = os.path.abspath(file_path("path", path))
        return cls._from_shape({"mesh": path, "scale": number("scale", scale), "up": up}, options)

    @classmethod
    @_lists_options
    def box(cls, size: ArrayLike, **options: Unpack[HullOptions]) -> Hull:
        """A box of this size in metres along its axes, centred on its origin.

        With Y up that is length, height and beam.
        """
        return cls._from_shape({"box": vector("size", size)}, options)

    @classmethod
    @_lists_options
    def sphere(cls, radius: float, **options: Unpack[HullOptions]) -> Hull:
        """A ball of this radius in metres."""
        return cls._from_shape({"sphere": number("radius", radius)}, options)

    @classmethod
    @_lists_options
    def capsule(cls, radius: float, length: float, **options: Unpack[HullOptions]) -> Hull:
        """A capsule along X. Its radius and its length from tip to tip are in metres."""
        return cls._from_shape(
            {"capsule": [number("radius", radius), number("length", length)]}, options
        )

    @classmethod
    @_lists_options
    def model(cls, name: str, **options: Unpack[HullOptions]) -> Hull:
        """A built-in model: boat, speedboat, dinghy, buoy, crate, ball, ring or duck.

        Each has its own mass. The boat has a propeller, a rudder and a keel, and the speedboat an
        outboard.
        """
        return cls._from_shape({"model": name}, options)

    @classmethod
    def _from_shape(cls, shape: dict[str, Any], options: HullOptions) -> Hull:
        return cls._from_native(
            _trochoid.Hull(_body_table(shape, options), None), _axes_of(options)
        )

    @classmethod
    def _from_native(cls, native: _trochoid.Hull, axes: Axes = Y_UP) -> Hull:
        warn(native.warnings)
        return cls.__new__(cls)._attach(native, axes)

    def _attach(self, native: _trochoid.Hull, axes: Axes) -> Hull:
        self._axes, self._centre = axes, np.array(native.mass()[1])
        self._native, self._native_list = native, _trochoid.Hulls([native])
        self._upright = native.upright() or 0.0
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._native.save(), self.axes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The first release's have no axes.
        text, mesh, axes, *_ = *state, "y-up"
        self._attach(_trochoid.Hull.restore(text, mesh), named(axes))

    @property
    def axes(self) -> AxesName:
        """Those that it takes and gives vectors in."""
        return self._axes.name

    @property
    def physics(self) -> int:
        """The version of the physics that it follows."""
        return self._native.physics()

    @property
    def volume(self) -> float:
        """The volume that it displaces when fully submerged, in m³."""
        return self._native.size()[0]

    @property
    def bounds(self) -> Floats:
        """The minimum and maximum corners of its bounding box, in metres."""
        return np.sort(self._axes.outward(np.array(self._native.size()[1])), axis=0)

    @property
    def mass(self) -> float:
        """In kilograms."""
        return self._native.mass()[0]

    @property
    def centre_of_mass(self) -> Floats:
        """In its own frame, in metres."""
        return self._axes.outward(self._centre.copy())

    @property
    def inertia(self) -> Floats:
        """The 3 by 3 tensor about the centre of mass, in kg·m²."""
        return self._axes.matrix(np.array(self._native.mass()[2]), inward=False)

    @property
    def vertices(self) -> Floats:
        """The hull's vertices after repair and subdivision, or its probes' centres, in metres."""
        return self._axes.outward(self._native.mesh()[0].reshape(-1, 3))

    @property
    def faces(self) -> NDArray[np.uint32]:
        """Triangles, as indices into `vertices`."""
        return self._native.mesh()[1].reshape(-1, 3)

    def hydrostatics(
        self, position: ArrayLike | None = None, rotation: ArrayLike = (0.0, 0.0, 0.0, 1.0)
    ) -> Hydrostatics:
        """In flat water at height 0, for poses that broadcast. By default it floats upright."""
        if position is None:
            if self._native.upright() is None:
                raise ValueError("position must be given, for this hull sinks")
            position = self._axes.outward(np.array([0.0, self._upright, 0.0]))
        given = _bodies.read({"position": position, "rotation": rotation}, MOTION, axes=self._axes)
        shape = _bodies.shape_of(given)
        poses = _bodies.table(given, MOTION, AT_REST, shape).tolist()
        rows = [self._native.hydrostatics(pose[:3], pose[3:7]) for pose in poses]
        return Hydrostatics._of(np.array(rows).reshape(*shape, 50), self._axes)

    def righting_arm(self, heel: ArrayLike) -> Floats:
        """GZ in metres at each heel in degrees, with level trim. It is NaN if the hull sinks."""
        heels = floats("heel", heel)
        arms = [self._native.righting_arm(angle) for angle in heels.ravel().tolist()]
        return np.array(arms).reshape(heels.shape)[()]

    def response(
        self,
        period: ArrayLike,
        heading: ArrayLike = 180.0,
        *,
        amplitude: float | None = None,
        depth: float | None = None,
        threads: int | None = None,
    ) -> _seakeeping.Response:
        """Its amplitudes and phases in regular waves, at every period for every heading.

        It floats free, with no speed. It is experimental.

        Args:
            period: from 0.1 to 100 seconds.
            heading: where the waves travel to, in degrees from its +X: 180 is a head sea.
            amplitude: the waves', in metres. By default the response is linear.
            depth: the water's, in metres. By default it is deep.
        """
        return _seakeeping.response(self, period, heading, (amplitude, depth), threads)

    def water_load(
        self,
        sea: Sea,
        time: float = 0.0,
        *,
        step: float = 1 / 60,
        substeps: int = 1,
        grounding: bool = False,
        up: Literal["y", "z"] = "y",
        threads: int | None = None,
        **bodies: Unpack[BodyOptions],
    ) -> Load:
        """The water's force and torque on bodies of this hull, for your own simulator to apply.

        These broadcast against each other, so one call serves thousands of bodies:
            position, rotation: of each body's origin, in metres and as (x, y, z, w).
            velocity, angular_velocity: of its centre of mass, in m/s and rad/s, in world axes.
            force, torque: your own, in N and N·m, so that the water's inertia resists them.
            throttle, rudder, controls: control inputs from -1 to 1.

        Args:
            time: when your step starts, in seconds.
            step: its length in seconds, which the load is solved for.
            substeps: into how many parts you split it while you hold the force.
            grounding: whether the load includes the bed's push.
            up: "z" is ENU for this call alone, as in MuJoCo. Otherwise it has the sea's axes.
        """
        from ._sea import Sea

        if not isinstance(sea, Sea):
            raise wrong_type("sea", "a Sea", sea)
        axes = named("enu") if choice("up", up, ("y", "z")) == "z" else sea._axes
        axes.check_hulls([self])
        given = _bodies.read(bodies, MOTION, ACTIONS, axes=axes)
        shape = _bodies.shape_of(given)
        out = np.empty((*shape, LOAD_COLUMNS))
        _trochoid.loads(
            sea._native,
            number("time", time),
            self._native_list,
            _bodies.table(given, MOTION, AT_REST, shape),
            _bodies.table(given, ACTIONS, IDLE, shape),
            out,
            (number("step", step), count("substeps", substeps), bool(grounding)),
            thread_count(threads),
        )
        return Load._of(out)._in(axes)

    def __repr__(self) -> str:
        size = " x ".join(f"{side:.3g}" for side in np.ptp(self.bounds, axis=0))
        faces = len(self.faces)
        parts = f"{faces} triangles" if faces else f"{len(self.vertices)} probes"
        sinks = self._native.upright() is None
        afloat = "sinks" if sinks else f"draft {float(self.hydrostatics().draft):.3g} m"
        return f"<Hull {size} m, {self.mass:,.6g} kg, {afloat}, {parts}>"
