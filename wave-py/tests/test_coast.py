"""Coasts and tides."""

import pickle

import numpy as np
import pytest

import trochoid
from trochoid import Bed, Sea, Surf, Tide, Wave

SLOPE = 0.05
BEACH = Bed([[-15, 5], [-15, 5]], origin=(-300, -6), extent=(400, 12), edge="extend")
LINE = np.column_stack([np.arange(-200, 0, 0.5), np.zeros(400)])


def swell(**options):
    return Sea(Wave.with_period(9, 0.5), physics=2, **options)


@pytest.fixture(scope="module")
def beach():
    return swell().with_site(BEACH, cell=2, low_tide=0, high_tide=1)


def test_waves_grow_and_break_at_the_usual_share_of_the_depth(beach):
    found = beach.breaker(LINE, 3.0)
    first = np.argmax(found.broken > 0.5)
    assert 0.7 < found.height[first] / (-SLOPE * LINE[first, 0]) < 0.9
    assert found.intensity[: first - 40].max() == 0 and found.intensity.max() > 0.9
    assert np.allclose(found.direction[first], (1, 0), atol=0.02)
    heights = beach.local_waves([(-200, 0), (-60, 0), (-10, 0)]).significant_height
    assert heights[2] < heights[0] < heights[1]
    assert swell().breaker((0, 0)).height == 0


def test_the_tide_moves_the_waterline_within_the_range_that_was_baked(beach):
    flood = beach.with_change(Sea(physics=2, tide=Tide(1)), start=0, duration=10)
    assert (flood.tide(0), flood.tide(20)) == (0, 1)
    assert flood.sample([(19.5, 0), (20.5, 0)], 20).wet.tolist() == [True, False]
    with pytest.raises(ValueError, match="tide must stay between"):
        beach.with_change(swell(tide=Tide(2)), start=0, duration=10)
    with pytest.raises(ValueError, match="needs physics 2"):
        Sea(physics=1, tide=Tide(1))


def test_threads_bytes_and_pickles_keep_the_bits(beach):
    copies = [
        swell().with_site(BEACH, cell=2, low_tide=0, high_tide=1, threads=1),
        Sea.from_bytes(beach.to_bytes(baked=True)),
        pickle.loads(pickle.dumps(beach)),
    ]
    for copy in copies:
        assert copy.hash == beach.hash
        assert np.array_equal(copy.height(LINE, 3.0), beach.height(LINE, 3.0))


def test_the_period_of_shore_waves_is_accepted_with_a_note():
    with pytest.warns(UserWarning, match="no effect under physics 2"):
        swell().with_site(BEACH, cell=4, surf=Surf(period=6))


def test_shaders_can_leave_coasts_out():
    assert "site_coast" in trochoid.shader(site=True)
    assert "site_coast" not in trochoid.shader(site=True, coasts=False)
