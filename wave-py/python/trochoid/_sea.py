"""A water surface for all time."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _gpu, _measured, _motion, _plot, _trochoid
from ._arguments import (
    FilePath,
    Floats,
    broadcast,
    file_path,
    floats,
    number,
    physics_version,
    thread_count,
    wrong_type,
)
from ._axes import Y_UP, Axes, AxesName, named
from ._bodies import BodyOptions
from ._buoy import BuoyFile, Moment
from ._control import Controller, Freedom, Schedule
from ._hull import Hull
from ._picture import FrameContents, Renderable
from ._progress import Progress
from ._results import Summary
from ._sea_queries import SeaQueries
from ._site import Bed, Lake, Noise, River, Surf
from ._warnings import warn
from ._waves import GAMMA, NORTH, Spectrum, SpectrumOptions, Tide, Wave, Wind

if TYPE_CHECKING:
    import xarray
    from matplotlib.axes import Axes as Plot
    from typing_extensions import Unpack

Part = Wave | Spectrum


class SeaOptions(SpectrumOptions, total=False):
    """What the class methods of `Sea` take."""

    axes: AxesName
    seed: int | None
    level: float
    depth: float | None
    physics: int
    current: ArrayLike
    wind: Wind | None
    tide: Tide | None
    water_density: float
    repeat: float | None


class Sea(SeaQueries, Renderable):
    """A water surface for all time. It is immutable, it pickles, and threads may share it.

    `Sea(wave, spectrum, ...)` sums any number of `Wave` and `Spectrum`, or lists of them, and an
    xarray spectrum as `measured` reads it. The class methods make a sea of one spectrum, and take
    `Spectrum`'s options as well as these:
        seed: chooses frequencies, directions and phases (0). `None` draws a fresh one from the
            system, which `Sea.seed` reports. NumPy's generators are never touched.
        level: height of still water, in metres (0).
        depth: in metres. By default the water is deep.
        physics: the version of the physics, 1 or 2. Name 2 in new work. The default is 1, which
            keeps the first release's samples and hash.
        axes: "y-up", "enu" (X east, Y north, Z up) or "ned" (X north, Y east, Z down). All that it
            takes and gives follows: in those two a point on the water is (x, y), and a direction
            of 90 is along +Y. A height or a level is positive up in any axes.

    These need physics 2:
        current: along X and Z in m/s, the same all over the sea. Waves and bodies ride it.
        wind: a `Wind`. By default it follows from the spectra.
        tide: a `Tide`. By default there is none.
        water_density: in kg/m³ (1025).
        repeat: makes steady weather repeat after this many seconds, to the bit.

    Queries take points (..., 2) of x and z in metres, and times in seconds that broadcast against
    them. They also take:
        threads: how many to use. By default a large query uses every core.
        engine: "exact" is the integer kernel, and "gpu" gives the same bits from a GPU. "precise"
            is float64, which is far slower.
        without_waves_below: leaves out waves of this length in metres and shorter.
    """

    def __init__(
        self,
        *parts: Part | Iterable[Part] | xarray.DataArray | xarray.Dataset,
        seed: int | None = 0,
        level: float = 0.0,
        depth: float | None = None,
        physics: int = 1,
        current: ArrayLike = (0.0, 0.0),
        wind: Wind | None = None,
        tide: Tide | None = None,
        water_density: float = _trochoid.WATER_DENSITY,
        repeat: float | None = None,
        axes: AxesName = "y-up",
    ) -> None:
        flat: list[Any] = []
        measured: list[tuple[float, Spectrum]] = []
        for part in parts:
            if not (_measured.is_xarray(part) or isinstance(part, _measured.Records)):
                flat += part if isinstance(part, Iterable) else [part]
            elif measured:
                raise ValueError("a sea takes one xarray spectrum: add them together first")
            else:
                measured = _measured.Records.of(part).spectra
        own = named(axes)
        flat = own.option("waves", flat)
        for part in flat:
            if not isinstance(part, Wave | Spectrum):
                raise wrong_type("each part", "a Wave or a Spectrum (Sea.load reads scenes)", parts)
        desc = SimpleNamespace(
            waves=[part for part in flat if isinstance(part, Wave)],
            spectra=[part for part in flat if isinstance(part, Spectrum)],
            seed=secrets.randbits(63) if seed is None else seed,
            level=level,
            depth=depth,
            physics=physics,
            current=own.option("current", current),
            wind=own.option("wind", wind),
            tide=tide,
            density=water_density,
            repeat=repeat,
        )
        descs = [
            SimpleNamespace(**vars(desc) | {"spectra": [*desc.spectra, own.description(spectrum)]})
            for _, spectrum in measured
        ]
        native, times = _trochoid.Sea(descs[0] if descs else desc), [time for time, _ in measured]
        if len(descs) > 1:
            native = native.with_changes(list(zip(descs[1:], times, times[1:], strict=False)))
        self._attach(native, None, own)
        if physics != 1:
            warn(self._native.warnings())

    def _attach(self, native: _trochoid.Sea, scene: str | None = None, axes: Axes = Y_UP) -> Sea:
        self._axes = axes
        self._native, self._native_list = native, _trochoid.Seas([native])
        # The text of the scene that it was loaded from, for its look, camera, scenery and bodies.
        self._scene = scene
        return self

    def _with_native(self, native: _trochoid.Sea) -> Sea:
        return type(self).__new__(type(self))._attach(native, self._scene, self._axes)

    @classmethod
    def _from_spectrum(cls, make: Callable[..., Any], *values: Any, **options: Any) -> Sea:
        names = SeaOptions.__annotations__.keys() - SpectrumOptions.__annotations__.keys()
        water = {name: options.pop(name) for name in names & options.keys()}
        return cls(make(*values, **options), **water)

    @classmethod
    def jonswap(
        cls, height: float, period: float, gamma: float = GAMMA, **options: Unpack[SeaOptions]
    ) -> Sea:
        """A fetch-limited sea, by significant height in metres and peak period in seconds.

        Options: seed, direction, spread (degrees), choppiness, waves, level and depth (metres),
        physics, and the rest of `Sea`'s.
        """
        return cls._from_spectrum(Spectrum.jonswap, height, period, gamma, **options)

    @classmethod
    def pierson_moskowitz(cls, height: float, period: float, **options: Unpack[SeaOptions]) -> Sea:
        """A fully developed sea, with the arguments of `jonswap`."""
        return cls._from_spectrum(Spectrum.pierson_moskowitz, height, period, **options)

    @classmethod
    def tma(
        cls, height: float, period: float, gamma: float = GAMMA, **options: Unpack[SeaOptions]
    ) -> Sea:
        """JONSWAP reshaped by `depth`, with the arguments of `jonswap`."""
        return cls._from_spectrum(Spectrum.tma, height, period, gamma, **options)

    @classmethod
    def wind(cls, speed: float, fetch: float | None = None, **options: Unpack[SeaOptions]) -> Sea:
        """The sea of a wind in m/s over `fetch` metres of water, with `jonswap`'s options."""
        return cls._from_spectrum(Spectrum.wind, speed, fetch, **options)

    @classmethod
    def table(cls, frequency: ArrayLike, density: ArrayLike, **options: Unpack[SeaOptions]) -> Sea:
        """`density` in m²/Hz at each rising `frequency` in Hz, with `jonswap`'s options."""
        return cls._from_spectrum(Spectrum.table, frequency, density, **options)

    @classmethod
    def measured(
        cls, spectra: xarray.DataArray | xarray.Dataset, **options: Unpack[SeaOptions]
    ) -> Sea:
        """Spectra of one place as wavespectra reads them, with `jonswap`'s options and physics 2.

        `efth` is in m²/Hz per degree, by `freq` in Hz and `dir`, the bearing that waves come from.
        Without `dir` it is in m²/Hz. With `time`, the sea blends from each record to the next, and
        the first is at time 0. It is experimental.
        """
        if not _measured.is_xarray(spectra):
            raise wrong_type("spectra", "an xarray DataArray or Dataset", spectra)
        return cls._from_spectrum(_measured.Records.of, spectra, **{"physics": 2, **options})

    @classmethod
    def buoy(
        cls,
        path: FilePath,
        time: Moment | None = None,
        *,
        row: int | None = None,
        until: Moment | None = None,
        rows: Sequence[int] | None = None,
        directional: bool | Sequence[FilePath] = False,
        north: float = NORTH,
        **options: Unpack[SeaOptions],
    ) -> Sea:
        """A record of a `BuoyFile`, by time in UTC or row from 1, with `jonswap`'s options.

        With `until`, or `rows` as the first and the last, the records in that range become its
        weather, from time 0. That needs physics 2. `north` is for Y up: other axes have their own.
        """
        own = named(options.get("axes", "y-up"))
        north = north if own is Y_UP else own.north
        file = BuoyFile(path, directional=directional, north=north)
        if until is None and rows is None:
            return cls._from_spectrum(file.spectrum, time, row=row, **options)
        if row is not None:
            raise ValueError("row cannot be given with until or rows")
        model = cls._from_spectrum(Spectrum.table, (1.0, 2.0), (0.0, 0.0), **options)
        if model.physics == 1:
            raise ValueError("a range of records needs physics 2")
        span = file._span(time, until, rows)
        return model._with_native(file._native.weather(model._native, span))

    @classmethod
    def load(cls, scene: FilePath, *, physics: int | None = None, axes: AxesName = "y-up") -> Sea:
        """A scene file, or one of `presets()`. It keeps the scene's look, camera and bodies.

        `physics` replaces the scene's own version, for the sea and for its bodies. A scene has
        Y up: in other `axes`, X is still its X.
        """
        path, own = file_path("scene", scene), named(axes)
        native, text, warnings = _trochoid.load_scene(path, physics_version(physics))
        warn(warnings)
        return cls.__new__(cls)._attach(native, text, own)

    @classmethod
    def from_bytes(
        cls,
        data: bytes,
        *,
        physics: int | None = None,
        site_of: Sea | None = None,
        axes: AxesName = "y-up",
    ) -> Sea:
        """Reads what `to_bytes` wrote here, in Rust or in C.

        The sea has the physics that it was saved with, which must be `physics` if that is given.
        Bytes that only name their site take it from `site_of`. They do not hold `axes`.
        """
        if not isinstance(data, bytes | bytearray | memoryview):
            raise wrong_type("data", "bytes", data)
        if not isinstance(site_of, Sea | None):
            raise wrong_type("site_of", "a Sea", site_of)
        read = site_of._native.read_with_own_site if site_of else _trochoid.Sea.from_bytes
        sea = cls.__new__(cls)._attach(read(bytes(data)), None, named(axes))
        if physics_version(physics) not in (None, sea.physics):
            raise ValueError(f"physics must be {sea.physics}, as it was saved, got {physics}")
        return sea

    @staticmethod
    def many(make: Callable[..., Sea], /, **parameters: ArrayLike) -> list[Sea]:
        """A sea for each entry of arrays that broadcast, in a flat list.

        `Sea.many(Sea.jonswap, height=heights, period=9.0, seed=range(100), physics=2)`
        """
        for name, value in parameters.items():
            _trochoid.refuse_masked(name, value)
        # As objects, seeds of 64 bits keep every digit.
        arrays = {name: np.asarray(value, dtype=object) for name, value in parameters.items()}
        shape = broadcast(**{name: array.shape for name, array in arrays.items()})
        rows = zip(*(np.broadcast_to(array, shape).flat for array in arrays.values()), strict=True)
        return [make(**dict(zip(arrays, row, strict=True))) for row in rows]

    def with_change(self, target: Sea, *, start: float, duration: float) -> Sea:
        """This sea, with weather that blends into `target`'s from `start` over `duration` seconds.

        Both must have the same level and depth. The result has this sea's physics, density and
        `repeat`, and under physics 2 it takes the target's wind, current and tide too.
        """
        if not isinstance(target, Sea):
            raise wrong_type("target", "a Sea", target)
        if target._axes is not self._axes:
            raise ValueError(f"target must have this sea's axes, {self.axes!r}")
        times = number("start", start), number("duration", duration)
        return self._with_native(self._native.with_change(target._native, *times))

    def to_message(self, *, start: float, duration: float) -> bytes:
        """The change to this sea's last weather, as a server sends it to peers in any language."""
        return self._native.to_message(number("start", start), number("duration", duration))

    def with_message(self, message: bytes) -> Sea:
        """`with_change`, for a change that `to_message` wrote here, in Rust or in C."""
        if not isinstance(message, bytes | bytearray | memoryview):
            raise wrong_type("message", "bytes", message)
        return self._with_native(self._native.with_message(bytes(message)))

    def without_weather_before(self, time: float) -> Sea:
        """This sea without its weather before a time in seconds. Later times keep their bits."""
        return self._with_native(self._native.without_weather_before(number("time", time)))

    def with_site(
        self,
        bed: Bed | None = None,
        *,
        lakes: Sequence[Lake] = (),
        rivers: Sequence[River] = (),
        surf: Surf | None = None,
        noise: Noise | None = None,
        cell: float | None = None,
        coast_cell: float | None = None,
        coast_period: float = 13.5,
        low_tide: float | None = None,
        high_tide: float | None = None,
        threads: int | None = None,
    ) -> Sea:
        """This sea over a bed, with shores, lakes and rivers, in place of any that it had.

        `cell` is the width of a baked cell in metres, by default the bed's. Under physics 2 the
        sea's waves refract, shoal and break over the bed, and these apply too:
            coast_cell: the width of a cell of the coast's maps, in metres.
            coast_period: the longest of the four periods that they are baked for, in seconds.
            low_tide, high_tide: the range that later weather may use, in metres. By default it is
                that of the weather so far.
            threads: how many to bake on. By default it is every core.
        """
        site = SimpleNamespace(
            bed=bed,
            lakes=lakes,
            rivers=rivers,
            surf=surf,
            noise=noise,
            cell=cell,
            coast_cell=coast_cell,
            coast_period=coast_period,
            low_tide=low_tide,
            high_tide=high_tide,
        )
        vars(site).update({name: self._axes.option(name, it) for name, it in vars(site).items()})
        sea = self._with_native(self._native.with_site(site, thread_count(threads)))
        is_shaped = isinstance(surf, Surf) and (surf.period, surf.reach) != (None, None)
        if is_shaped and self.physics > 1 and bed is not None and noise is None:
            warn(["surf: period and reach have no effect under physics 2, where the waves break"])
        return sea

    @property
    def axes(self) -> AxesName:
        """Those that it takes and gives points and vectors in."""
        return self._axes.name

    @property
    def level(self) -> float:
        """Height of still water, in metres."""
        return self._native.water()[0]

    @property
    def depth(self) -> float | None:
        """In metres, or `None` for deep water."""
        return self._native.water()[1]

    @property
    def seed(self) -> int:
        """The seed of its last weather."""
        return self._native.water()[2]

    @property
    def physics(self) -> int:
        """The version of the physics that it follows."""
        return self._native.physics()

    @property
    def hash(self) -> int:
        """Seas that agree in this give the same samples, in any language."""
        return self._native.hash()

    def summary(self, time: float = 0.0) -> Summary:
        """Height, periods and error bounds at a time in seconds."""
        figures = self._native.summary(number("time", time))
        return Summary(waves=int(figures.pop("waves")), **figures)

    def waves(self, time: float = 0.0) -> np.recarray[Any, Any]:
        """The waves as evaluated at a time in seconds, as records.

        `kx` and `kz` are in rad/m, `omega` in rad/s, `phase` in radians, and `amplitude` and
        `horizontal` in metres. In ENU and NED, `ky` takes the place of `kz`.
        """
        table = np.array(self._native.waves(number("time", time))).reshape(-1, 6)
        table[:, :2] = self._axes.outward(table[:, :2])
        names = (
            "kx",
            "kz" if self._axes is Y_UP else "ky",
            "omega",
            "phase",
            "amplitude",
            "horizontal",
        )
        return np.rec.fromarrays(list(table.T), dtype=[(name, "f8") for name in names])

    def density(self, frequency: ArrayLike) -> Floats:
        """The sum of its last weather's spectra, in m²/Hz, at each frequency in Hz."""
        at = floats("frequency", frequency)
        return np.array(self._native.density(at.ravel().tolist())).reshape(at.shape)[()]

    def simulate(
        self,
        hull: Hull | Iterable[Hull] | None = None,
        *,
        duration: float,
        step: float = 1 / 60,
        start: float = 0.0,
        every: int = 1,
        controller: Controller | None = None,
        schedule: Schedule | None = None,
        lock: Freedom | Iterable[Freedom] = (),
        threads: int | None = None,
        progress: Progress = None,
        **bodies: Unpack[BodyOptions],
    ) -> _motion.Trajectory:
        """Floats bodies for `duration` seconds from `start`. Each is alone: a `World` has wakes.

        These broadcast against each other and a list of hulls, to float many bodies at once:
            position: (x, z) in metres sets a body afloat there, moving with the water, which by
                default is at the origin. (x, y, z) puts it just there, at rest.
            rotation: (x, y, z, w), such as `trochoid.rotation(heading=90)`.
            velocity, angular_velocity: in m/s and rad/s.
            throttle, rudder, controls: control inputs from -1 to 1.
            force, torque: at the centre of mass in the world's axes, in N and N·m.

        So an array of throttles makes that many boats. To change one in time, give a `schedule` or
        a `controller`. An action holds until one of those changes it. Both, and
        `lock`, are experimental.

        Args:
            hull: by default, the bodies of the scene that the sea was loaded from.
            step: in seconds.
            every: keeps the state after every this many steps.
            controller: called before each step with the time and the bodies' `Kinematics`. It
                returns a dict of actions, such as `{"rudder": 0.2}`, or `None`.
            schedule: a dict or a DataFrame, such as `{"time": [0, 10], "throttle": [1, 0]}`. Each
                row applies from its time on, before the controller.
            lock: some of "surge", "sway", "heave", "roll", "pitch" and "yaw", to hold as they
                start. Surge and sway are level, along the heading and across it.
            progress: a function to call with the share done, or whether to print that. By default
                it is printed once a run has taken two seconds.
        """
        control = controller, schedule, lock
        return _motion.simulate(
            self, hull, duration, step, start, every, threads, progress, bodies, control
        )

    def parity(self) -> list[_gpu.Parity]:
        """Counts the samples that differ from the scalar CPU's, on every adapter and back end."""
        with _gpu.quiet_drivers():
            rows = _trochoid.parity(self._native)
        return [
            _gpu.Parity(engine=engine, samples=samples, differing=differing, error=error)
            for engine, samples, differing, error in rows
        ]

    def plot_spectrum(self, *, ax: Plot | None = None) -> Plot:
        """Plots the spectral density, and the waves drawn from it. It needs matplotlib."""
        return _plot.spectrum(self, ax)

    def plot_surface(
        self,
        time: float = 0.0,
        *,
        width: float = 300.0,
        centre: ArrayLike = (0.0, 0.0),
        ax: Plot | None = None,
    ) -> Plot:
        """Maps the height over a square `width` metres wide. It needs matplotlib."""
        return _plot.surface(self, time, width, centre, ax)

    def _time_range(self) -> tuple[float, float | None]:
        return 0.0, None

    def _contents(self, times: Floats) -> FrameContents:
        return FrameContents(self)

    def _repr_png_(self) -> bytes | None:
        return self._thumbnail()

    def to_bytes(self, *, site: bool = True, baked: bool = False) -> bytes:
        """The water, its weather and its site, which load to the same bits on any platform.

        Without `site` they only name it by its hash, for a peer that has the map already. With
        `baked` they hold the coast's maps too, so that loading does not bake those again. That
        is experimental.
        """
        if not site:
            if baked:
                raise ValueError("baked needs the site")
            return self._native.to_bytes_without_site()
        return self._native.to_baked_bytes() if baked else self._native.to_bytes()

    def __getstate__(self) -> tuple[Any, ...]:
        return self.to_bytes(), self._scene, self.axes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The first release's have no axes.
        data, scene, axes, *_ = *state, "y-up"
        self._attach(_trochoid.Sea.from_bytes(data), scene, named(axes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sea):
            return NotImplemented
        return (self.hash, self.axes) == (other.hash, other.axes)

    def __hash__(self) -> int:
        return self.hash

    def __repr__(self) -> str:
        level, depth, seed, has_site = self._native.water()
        last = self.summary(_plot.LAST_WEATHER)
        words = [" + ".join(self._native.parts()) or "flat"]
        if last.waves:
            height, period = last.significant_height, last.peak_period
            words += [f"height {height:.3g} m", f"period {period:.3g} s"]
            words += [f"{last.waves} wave{'s' * (last.waves > 1)}", f"seed {seed}"]
        words += [f"level {level:g} m"] * (level != 0)
        words += ["deep" if depth is None else f"depth {depth:g} m"] + ["with a site"] * has_site
        words += [self.axes.upper()] * (self._axes is not Y_UP)
        return f"<Sea: {', '.join(words)}>"
