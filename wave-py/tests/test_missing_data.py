"""Masked entries and no-data markers are never read as numbers."""

import numpy as np
import pytest

import trochoid
from trochoid import Bed, FlowMap, Hull, Lake, Probe, River, Sea, SeaBatch, Spectrum, Wave

SEA, RAFT, AREA = Sea.wind(8), Hull.box((4, 1, 2)), ((0, 0), (100, 100))
SQUARE, COURSE = [(0, 0), (50, 0), (50, 50), (0, 50)], [(0, 0), (50, 0)]


def masked(values):
    """Valid values with the first one masked, so that only the mask can be the reason to refuse."""
    array = np.ma.array(values)
    array.mask = np.arange(array.size).reshape(array.shape) == 0
    return array


class NetCdfVariable:
    """Not an array itself, but NumPy converts it to a masked one."""

    def __array__(self, dtype=None, copy=None):
        return masked(-np.ones((3, 3)))


def with_river(*args, **options):
    return SEA.with_site(rivers=[River(*args, **options)])


MASKED = [
    ("heights", lambda: SEA.with_site(Bed(masked(-np.ones((3, 3))), *AREA))),
    ("heights", lambda: SEA.with_site(Bed(list(masked(-np.ones((3, 3)))), *AREA))),
    ("heights", lambda: SEA.with_site(Bed([[-1, np.ma.masked], [-1, -1]], *AREA))),
    ("heights", lambda: SEA.with_site(Bed(NetCdfVariable(), *AREA))),
    ("origin", lambda: SEA.with_site(Bed(-np.ones((3, 3)), masked([0, 0]), (9, 9)))),
    ("outline", lambda: SEA.with_site(lakes=[Lake(1, masked(SQUARE))])),
    ("points", lambda: with_river(masked(COURSE), 5, level=1)),
    ("level", lambda: with_river(COURSE, 5, level=masked([2, 1]))),
    ("velocity", lambda: with_river(flow=FlowMap(masked(np.ones((3, 3, 2))), *AREA, level=1))),
    ("density", lambda: Sea.table([0.1, 0.2], masked([1, 2]))),
    ("density", lambda: Sea(Spectrum("table", frequency=[0.1, 0.2], density=masked([1, 2])))),
    ("amplitude", lambda: Sea(Wave(50, masked(1.0)))),
    ("seed", lambda: Sea(seed=masked(1))),
    ("height", lambda: Sea.many(Sea.jonswap, height=masked([1, 2]), period=8)),
    ("points", lambda: SEA.height([masked([1.0, 2.0]), (3, 4)])),
    ("time", lambda: SEA.height((1, 2), masked([1, 2]))),
    ("threads", lambda: SEA.height((1, 2), threads=masked(2))),
    ("vertices", lambda: Hull(masked(RAFT.vertices), RAFT.faces)),
    ("faces", lambda: Hull(RAFT.vertices, masked(RAFT.faces))),
    ("offset", lambda: Hull.sphere(1, offset=masked([0, 0, 0]))),
    ("position", lambda: Hull.sphere(1, probes=[Probe(masked([0, 0, 0]), 1)])),
    ("throttle", lambda: SEA.simulate(RAFT, duration=1, throttle=masked([0, 1]))),
    ("mask", lambda: SeaBatch([SEA] * 2, RAFT).reset(masked([True, False]))),
    ("heading", lambda: trochoid.rotation(heading=masked([0, 90]))),
    ("eye", lambda: SEA.render(settings={"camera": {"eye": masked([0, 9, 9])}})),
]


@pytest.mark.parametrize("name, call", MASKED)
def test_masked_entries_are_refused_with_the_remedy(name, call):
    with pytest.raises(ValueError, match=rf"^{name} must have no masked entries: .*\.filled\("):
        call()


def test_a_filled_array_and_one_with_nothing_masked_are_read():
    heights = np.ma.masked_equal(np.where(np.eye(9), -9999.0, -5.0), -9999.0)
    for mended in heights.filled(-5), np.ma.masked_invalid(np.full((9, 9), -5.0)):
        assert Sea().with_site(Bed(mended, *AREA)).sample((50, 50)).depth == pytest.approx(5)
