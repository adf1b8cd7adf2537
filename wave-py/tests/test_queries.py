"""Queries of the surface on arrays of points and times."""

import dataclasses
import subprocess
import sys

import numpy as np
import pytest

from trochoid import GRAVITY, WATER_DENSITY, Hull, Sea, rotation


@pytest.mark.parametrize(
    "where, when",
    [
        ((), ()),
        ((), (70,)),
        ((70,), ()),
        ((70,), (70,)),
        ((3,), (4, 1)),
        ((70,), (2, 1)),
        ((3, 1), (5,)),
        ((2, 1, 3), (4, 1)),
        ((2, 4, 3), (2, 1, 3)),
        ((0,), ()),
        ((3,), (0, 1)),
    ],
)
@pytest.mark.parametrize("changing", [False, True])
def test_points_broadcast_against_times(sea, where, when, changing):
    if changing:
        sea = sea.with_change(Sea.wind(7), start=20, duration=30)
    random = np.random.default_rng(2)
    points, times = random.uniform(-99, 99, (*where, 2)), random.uniform(0, 70, when)
    x, z, each = np.broadcast_arrays(points[..., 0], points[..., 1], times)
    height, moved = sea.height(points, times), sea.displacement(points, times)
    found = sea.sample(points, times)
    assert np.shape(height) == moved.shape[:-1] == found.normal.shape[:-1] == x.shape
    for at in np.ndindex(x.shape):
        one = (x[at], z[at]), each[at]
        assert np.asarray(height)[at] == sea.height(*one) == np.asarray(found.height)[at]
        assert moved[at].tolist() == sea.displacement(*one).tolist()


def test_any_real_type_or_stride_will_do(sea):
    whole = np.arange(-40, 40).reshape(-1, 2)
    wanted = sea.height(whole.astype(float), 3)
    unaligned = np.frombuffer(b"\0" + whole.astype(float).tobytes(), offset=1).reshape(-1, 2)
    forms = [whole.astype(kind) for kind in ("f2", "f4", ">f8", "g", "i1", object)]
    forms += [np.asfortranarray(whole, float), whole.repeat(3, axis=1)[:, ::3], whole.tolist()]
    for form in *forms, unaligned, whole[::-1].astype(float)[::-1]:
        assert np.array_equal(sea.height(form, np.float32(3)), wanted)
        assert sea.height(form[5], 3) == wanted[5]


def test_threads_and_jobs_do_not_change_the_bits(sea):
    random = np.random.default_rng(3)
    for points, times in [
        (random.uniform(-1e4, 1e4, (9001, 2)), [[1], [2]]),
        (random.uniform(-1e4, 1e4, (7, 2)), np.arange(3001.0)[:, None]),
        (random.uniform(-1e4, 1e4, (9001, 2)), np.arange(9001.0)),
    ]:
        alone = sea.height(points, times, threads=1)
        assert np.array_equal(sea.height(points, times, threads=3), alone)
        assert alone.flat[-1] == sea.height(points[-1], np.ravel(times)[-1])


def test_the_precise_engine_is_within_the_stated_bound(sea, points):
    times = [[0], [1e6]]
    error = abs(sea.displacement(points, times, engine="precise") - sea.displacement(points, times))
    assert 0 < error.max() <= sea.summary().displacement_error


def test_the_gpu_gives_the_same_bits(sea, points):
    for query in sea.height, sea.displacement:
        assert np.array_equal(query(points, [[1], [2]], engine="gpu"), query(points, [[1], [2]]))
    reports = sea.parity()
    assert any("stage" in report.engine for report in reports)
    assert all(report.samples > 0 and report.differing == 0 for report in reports), reports


def test_still_water_has_the_samples_and_pressure_of_still_water():
    calm = Sea(level=2, depth=10)
    found = {
        name: np.asarray(value).tolist()
        for name, value in dataclasses.asdict(calm.sample((3, 4))).items()
    }
    assert found == {
        "position": [3, 2, 4],
        "rest": [3, 4],
        "normal": [0, 1, 0],
        "velocity": [0, 0, 0],
        "crest": 0,
        "folded": False,
        "wet": True,
        "depth": 10,
        "level": 2,
        "current": [0, 0],
        "residual": 0,
    }
    water = calm.water((3, -1, 4))
    assert (water.surface_height, water.bed_height) == (2, -8)
    assert water.pressure == pytest.approx(3 * WATER_DENSITY * GRAVITY)


def test_a_rest_sample_lies_where_its_water_has_moved(sea, points):
    moved = sea.sample(points, 5, rest=True).position
    assert np.array_equal(moved, np.insert(points, 1, 0, axis=1) + sea.displacement(points, 5))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_grid_over_time_needs_no_memory_but_its_output():
    """The cap on memory is less than two copies of the output."""
    code = """
import resource, numpy as np, trochoid
sea, grid = trochoid.Sea.jonswap(4, 9), np.ones((200, 200, 2))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 40_000_000, -1))
print(sea.displacement(grid, np.arange(25.0)[:, None, None], threads=1).nbytes)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "24000000"


def test_a_dry_hull_keeps_water_out():
    sea = Sea(physics=2, depth=20.0)
    room = Hull.box((8.0, 2.0, 2.0), centre_of_mass=(0, -0.5, 0), physics=2)
    points = [(0, 1, 0), (0, -5, 3), (3, -5, 0), (0, -21, 0)]
    assert sea.in_water(points).tolist() == [False, True, True, False]
    turned = {"position": (0, -5, 0), "rotation": rotation(heading=90)}
    assert sea.in_water(points, dry=room, **turned).tolist() == [False, False, True, False]
    with pytest.raises(ValueError, match="points must be finite"):
        sea.in_water((0, np.nan, 0))
