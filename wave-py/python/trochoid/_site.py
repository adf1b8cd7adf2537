"""Descriptions of a site: its bed, lakes and rivers. `Sea.with_site` validates them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from numpy.typing import ArrayLike

from ._trochoid import FRESH_WATER_DENSITY
from ._waves import Spectrum, Wave


@dataclass(frozen=True, eq=False)
class Bed:
    """A height map of the seabed and the land."""

    heights: ArrayLike = field(repr=False)
    """In metres, indexed [z, x], as `np.meshgrid(x, z)` lays them out."""
    origin: ArrayLike
    """The (x, z) of the first sample, in metres."""
    extent: ArrayLike
    """From the first sample to the last along X and Z, in metres."""
    _: KW_ONLY
    edge: Literal["sink", "extend"] = "sink"
    """Beyond the map, "sink" slopes down, as round an island, and "extend" repeats the edge."""


@dataclass(frozen=True)
class Surf:
    """Shore waves, which follow the coast, break, and run up the beach.

    Under physics 2 the sea's own waves do that: `strength` scales them, and the rest has no effect.
    """

    strength: float = 1.0
    """The ratio of their height to the significant height offshore, from 0 to 4."""
    _: KW_ONLY
    period: float | None = None
    """In seconds. By default it is the sea's peak period."""
    reach: float | None = None
    """How far from the shore they begin, in metres. By default it is one wavelength."""


@dataclass(frozen=True, eq=False)
class Lake:
    """A lake or a pool, with its own level and waves."""

    level: float
    """Height of still water, in metres."""
    outline: ArrayLike
    """Three or more corners (x, z), in metres. It may run anywhere through the bank."""
    _: KW_ONLY
    depth: float | None = None
    """In metres. By default it is deep."""
    waves: Sequence[Wave] = ()
    """Its listed waves. With none, and no spectra, it is flat."""
    spectra: Sequence[Spectrum] = ()
    seed: int = 0
    """Seeds its spectra's frequencies, directions and phases."""
    surf: Surf | None = None
    """Its shore waves."""
    density: float = FRESH_WATER_DENSITY
    """In kg/m³. Under physics 1 all water is sea water."""


@dataclass(frozen=True, eq=False)
class FlowMap:
    """A map of a river's current, laid out as a `Bed` is."""

    velocity: ArrayLike = field(repr=False)
    """In m/s, indexed [z, x], with a last axis for X and Z. It is zero outside the river."""
    origin: ArrayLike
    """The (x, z) of the first sample, in metres."""
    extent: ArrayLike
    """From the first sample to the last along X and Z, in metres."""
    _: KW_ONLY
    level: float | None = None
    """Height of the water, in metres. By default it follows the bed."""
    depth: float = 1.0
    """In metres."""


@dataclass(frozen=True, eq=False)
class River:
    """A river, given by a spline through `points` or by the flow map `flow`.

    `width`, `level`, `speed` and `depth` are each one number, or one for each point.
    """

    points: ArrayLike | None = None
    """Two or more (x, z) in metres, from source to mouth."""
    width: ArrayLike | None = None
    """From bank to bank, in metres."""
    _: KW_ONLY
    level: ArrayLike | Sequence[float | None] | None = None
    """Height of the water in metres, which must not rise. `None` follows the bed."""
    speed: ArrayLike = 1.0
    """In midstream, in m/s."""
    depth: ArrayLike = 1.0
    """In midstream, in metres."""
    flow: FlowMap | None = None
    waves: Sequence[Wave] | None = None
    """By default it has a few that suit its width and speed."""
    carve: bool = True
    """Whether it cuts its channel into the bed."""
    density: float = FRESH_WATER_DENSITY
    """In kg/m³. Under physics 1 all water is sea water."""

    def __post_init__(self) -> None:
        by_points = self.flow is None
        if (self.points is not None, self.width is not None) != (by_points, by_points):
            raise ValueError("a river takes either points and width, or flow")


@dataclass(frozen=True, eq=False)
class Noise:
    """Smooth, scrolling noise that is added to the sea's height."""

    tile: float
    """The distance after which it repeats, in metres."""
    amplitude: float
    """In metres."""
    _: KW_ONLY
    velocity: ArrayLike = (1.0, 0.0)
    """Along X and Z, in m/s."""
    seed: int = 0
    """Seeds the pattern."""
