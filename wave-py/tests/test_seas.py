"""Making, describing and saving seas."""

import copy
import datetime
import gzip
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import trochoid
from trochoid import Bed, BuoyFile, FlowMap, River, Sea, Spectrum, Wave

BUOY = Path(__file__).parents[1] / "examples/buoy.txt"


def test_three_hours_have_the_height_and_the_period_that_were_asked_for():
    heights = Sea.jonswap(height=4, period=9, seed=3).height((0, 0), np.arange(0, 10800, 0.25))
    assert 4 * heights.std() == pytest.approx(4, rel=0.03)
    frequency, power = np.fft.rfftfreq(len(heights), 0.25), abs(np.fft.rfft(heights)) ** 2
    # The waves are lines, which crowd together at the peak.
    smooth = np.convolve(power, np.hanning(200), mode="same")
    assert 1 / frequency[smooth.argmax()] == pytest.approx(9, rel=0.05)


def test_a_listed_wave_is_a_trochoid():
    x, time = np.linspace(0, 50, 40), np.array([[0], [3.5]])
    moved = Sea(Wave(50, 1)).displacement(np.column_stack([x, 0 * x]), time)
    k = 2 * np.pi / 50
    theta = k * x - np.sqrt(trochoid.GRAVITY * k) * time
    assert moved == pytest.approx(
        np.stack([-np.sin(theta), np.cos(theta), 0 * theta], -1), abs=1e-3
    )


def test_waves_and_density_hold_the_significant_height(sea):
    assert 4 * np.sqrt((sea.waves().amplitude ** 2).sum() / 2) == pytest.approx(4)
    assert 4 * np.sqrt(sea.density(np.arange(0, 2, 1e-3)).sum() * 1e-3) == pytest.approx(
        4, rel=0.01
    )
    assert (sea.summary().waves, sea.summary().significant_height) == (64, pytest.approx(4))


def test_seeds_are_independent_and_leave_numpy_alone():
    before = pickle.dumps(np.random.get_state())
    seas = Sea.many(Sea.jonswap, height=2, period=8, seed=[1, 2**64 - 1, None, None])
    series = [sea.height((0, 0), np.arange(0, 10800, 0.5)) for sea in seas]
    assert pickle.dumps(np.random.get_state()) == before
    assert abs(np.corrcoef(series[:2])[0, 1]) < 0.2
    assert seas[1].seed == 2**64 - 1 and seas[2] != seas[3]
    assert Sea.jonswap(2, 8, seed=seas[2].seed) == seas[2]


def test_a_buoys_record_is_its_table(tmp_path):
    frequency, density = np.loadtxt(BUOY, comments=None, usecols=range(5, 52))[[0, 2]]
    wanted = Sea.table(frequency, density, direction=20)
    packed = tmp_path / "buoy.txt.gz"
    packed.write_bytes(gzip.compress(BUOY.read_bytes()))
    ahead = datetime.timezone(datetime.timedelta(hours=1))
    times = "2024-03-01 12:40", datetime.datetime(2024, 3, 1, 13, 40, tzinfo=ahead)
    for time in *times, BuoyFile(BUOY).times[1], np.datetime64(times[0], "ns"):
        assert Sea.buoy(BUOY, time, direction=20) == wanted
    assert Sea.buoy(packed, row=2, direction=20) == wanted

    csv = tmp_path / "spectrum.csv"
    np.savetxt(
        csv,
        np.column_stack([frequency, density]),
        delimiter=",",
        header="frequency,density",
        comments="",
    )
    assert Sea(Spectrum.load(csv, direction=20)) == wanted


def test_a_scene_file_gives_the_sea_that_arguments_give(tmp_path):
    path = tmp_path / "swell.toml"
    spectrum = "[[sea.spectrum]]\nkind = 'tma'\nheight = 2\nperiod = 7"
    path.write_text(f"format = 1\n[sea]\nseed = {2**64 - 1}\ndepth = 9\n{spectrum}")
    assert Sea.load(path) == Sea.tma(2, 7, seed=2**64 - 1, depth=9)


def test_a_bed_dries_the_land_and_a_flow_map_moves_the_water():
    x = np.linspace(-100, 100, 51)
    beach = Sea().with_site(Bed([x / 20, x / 20], (-100, 0), (200, 4), edge="extend"))
    found = beach.sample([(-60, 1), (60, 1)])
    assert found.wet.tolist() == [True, False]
    assert (found.depth[0], found.height[1]) == pytest.approx((3, 3), abs=0.01)

    flow = FlowMap(np.tile([1.5, 0], (9, 9, 1)), (0, 0), (40, 40), level=2)
    here = Sea().with_site(rivers=[River(flow=flow)], cell=2).sample((20, 20))
    assert (*here.current, here.level) == pytest.approx((1.5, 0, 2), abs=0.02)


def test_weather_changes_a_copy(sea):
    later = sea.with_change(Sea.jonswap(1, 5), start=10, duration=5)
    assert later.height((1, 2), 9) == sea.height((1, 2), 9)
    assert (
        later.height((1, 2), 16) == Sea.jonswap(1, 5).height((1, 2), 16) != sea.height((1, 2), 16)
    )
    with pytest.raises(ValueError, match="time must not lie in the past"):
        later.without_weather_before(20).height((0, 0), 9)


@pytest.mark.parametrize("name", ["storm", "pool"])
def test_presets_pickle_to_the_same_bits(name, points):
    assert name in trochoid.presets()
    sea = Sea.load(name)
    sea = sea.with_change(Sea.wind(5, level=sea.level, depth=sea.depth), start=1, duration=4)
    wanted = sea.sample(points / 30, 3).position.tobytes()
    for other in (
        pickle.loads(pickle.dumps(sea)),
        copy.deepcopy(sea),
        Sea.from_bytes(sea.to_bytes()),
    ):
        assert other == sea and other.sample(points / 30, 3).position.tobytes() == wanted


def test_reprs_tell_what_matters(sea, raft):
    assert repr(sea).startswith("<Sea: JONSWAP, height 4 m, period ")
    assert repr(sea).endswith(" s, 64 waves, seed 7, deep>")
    assert repr(Sea(level=2, depth=5)) == "<Sea: flat, level 2 m, depth 5 m>"
    assert repr(Spectrum.wind(9, direction=45)) == "Spectrum.wind(speed=9, direction=45)"
    assert repr(raft).startswith("<Hull 4 x 1 x 2 m, 3,280 kg, draft 0.4 m, ")
    assert "3 rows, 2024-03-01T11:40 to 2024-03-01T13:40" in repr(BuoyFile(BUOY))
    assert "normal=<array (5, 3)>" in repr(sea.sample(np.zeros((5, 2))))


def test_importing_needs_only_numpy():
    code = "import sys, trochoid; print({'matplotlib', 'typing_extensions'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
