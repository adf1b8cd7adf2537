"""Weather, wind, current and measured directions."""

import pickle

import numpy as np
import pytest
from test_golden import PINNED, fnv, sampled

import trochoid
from trochoid import BuoyFile, Hull, Lake, Sea, Spectrum, Wave, Wind


def test_the_golden_weather():
    water = {"physics": 2, "depth": 16, "water_density": 1010}
    frequency, swell = [0.08, 0.1, 0.2], Wave.with_period(9, 0.25)
    moments = [[10, 0.9, 12, 0.7], [30, 0.8, 20, 0.5], [100, 0.5, 0, 0.1]]
    density = [[0.02, 0, 0], [0.05, 0.01, 0], [0, 0.002, 0.001]]

    def buoy(direction, **options):
        record = Spectrum.table(frequency, [1, 4, 0.5], moments=moments, direction=direction)
        return Sea(swell, record, seed=7, **water, **options)

    table = Sea(Spectrum.directional(frequency, [0, 120, 240], density), **water)
    sea = buoy(0, current=(0.5, 1), wind=Wind(9, 30, gusts=0.125))
    sea = sea.with_change(table, start=-20, duration=100)
    sea = sea.with_change(buoy(1, current=(-1, 0.25), wind=Wind(gusts=0.25)), start=4, duration=12)
    assert (sampled(sea), sea.hash) == (PINNED["weather-2"], PINNED["saved-2"])
    assert fnv(sea.wind_at((4e4, 6, -20), [-30, 0, 12.5, 3e9])) == PINNED["wind-2"]
    assert (list(sea.current(-30)), list(sea.drift(-30))) == ([0.5, 1], [-15, -30])
    assert sea.mean_wind(-30) == pytest.approx([9 * 3**0.5 / 2, 4.5])
    assert sea.water((0, -1, 0)).density == 1010


def test_a_body_drifts_with_the_current():
    run = Sea(current=(0.5, -1), physics=2).simulate(Hull.box((2, 1, 2)), duration=20)
    assert run.position[-1, [0, 2]] == pytest.approx([10, -20], abs=0.1)


def test_a_sea_repeats_and_can_name_its_site():
    lake = Lake(3, [(0, 0), (9, 0), (0, 9)], density=1100)
    sea = Sea.wind(8, repeat=40, physics=2).with_site(lakes=[lake])
    assert sea.height((-50, 3), 1.7) == sea.height((-50, 3), 81.7)
    assert sea.water((2, 2, 2)).density == 1100
    data = sea.to_bytes(site=False)
    assert Sea.from_bytes(data, site_of=sea) == sea
    with pytest.raises(ValueError, match="site is named by its hash"):
        Sea.from_bytes(data)


def test_physics_1_refuses_and_a_sea_that_is_too_high_warns():
    with pytest.raises(ValueError, match="current needs physics 2"):
        Sea(current=(1, 0))
    with pytest.warns(UserWarning, match="too high for its period"):
        Sea.jonswap(8, 5, physics=2)


def heading(sea, time=0.0):
    waves = sea.waves(time)
    weights = waves.amplitude**2 / np.hypot(waves.kx, waves.kz)
    return np.degrees(np.arctan2(weights @ waves.kz, weights @ waves.kx))


def test_bearings_become_directions(tmp_path):
    (tmp_path / "s.csv").write_text("f,80,90,100\n0.1,0.01,0.1,0.01\n0.2,0,0,0\n")
    east = Spectrum.load(tmp_path / "s.csv", angles="going-to")
    assert heading(Sea(east, physics=2)) == pytest.approx(0, abs=0.1)
    assert trochoid.coming_from(0) == 90
    with pytest.raises(ValueError, match=r"density must have the shape \[2, 3\]"):
        Sea(Spectrum.directional([0.1, 0.2], [0, 10, 20], np.ones((3, 2))), physics=2)


def test_a_range_of_directional_records_becomes_weather(tmp_path):
    files = ("w", 4, 9), ("d", 270, 0), ("i", 270, 0), ("j", 90, 90), ("k", 70, 70)
    for letter, first, second in files:
        rows = [f"2024 03 04 0{hour} 00 {v} {v}\n" for hour, v in enumerate([first, second])]
        path = tmp_path / f"99999{letter}2024.txt"
        path.write_text("#YY MM DD hh mm .08 .10\n" + "".join(rows))
    path = tmp_path / "99999w2024.txt"
    sea = Sea.buoy(path, rows=(1, 2), directional=True, physics=2)
    assert [heading(sea, 0), heading(sea, 3600)] == pytest.approx([0, 90], abs=0.1)
    assert sea == Sea.buoy(path, "2024-03-04", until="2024-03-05", directional=True, physics=2)
    file = pickle.loads(pickle.dumps(BuoyFile(path, directional=True, north=0)))
    assert heading(Sea(file.spectrum(row=1), physics=2)) == pytest.approx(90, abs=0.1)


def test_a_message_makes_the_change_that_with_change_does():
    calm, gale = (trochoid.Sea.wind(speed, physics=2) for speed in (4, 15))
    message = gale.to_message(start=10, duration=60)
    assert calm.with_message(message) == calm.with_change(gale, start=10, duration=60) != calm
    with pytest.raises(ValueError):
        calm.with_message(message[:-1])
    with pytest.raises(ValueError, match="duration"):
        gale.to_message(start=10, duration=-1)
