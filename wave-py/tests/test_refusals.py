"""Bad input raises the usual exception, which names the argument."""

from pathlib import Path

import numpy as np
import pytest

import trochoid
from trochoid import Bed, Hull, Lake, Propeller, River, Sea, SeaBatch, Spectrum, Wave

SEA, RAFT, NAN = Sea.wind(8), Hull.box((4, 1, 2)), float("nan")
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
ENDLESS = []
ENDLESS += [ENDLESS, ENDLESS]


def draw(**settings):
    return SEA.render(settings=settings)


CASES = [
    (ValueError, "^height must be from 0 to 100 m, got -1$", lambda: Sea.jonswap(-1, 9)),
    (TypeError, "period", lambda: Sea.jonswap(1, "9")),
    (TypeError, "'fetch'", lambda: Sea.jonswap(1, 9, fetch=3)),
    (ValueError, "seed", lambda: Sea(seed=-1)),
    (TypeError, "seed", lambda: Sea(seed=1.5)),
    (ValueError, "waves", lambda: Sea.wind(5, waves=10**15)),
    (ValueError, "wave 2: amplitude", lambda: Sea(Wave(5, 1), Wave(5, NAN))),
    (TypeError, "Sea.load", lambda: Sea("ocean")),
    (ValueError, "density", lambda: Sea.table([0.1, 0.2], [1])),
    (ValueError, "frequency", lambda: Sea.table([[0.1, 0.2]], [1, 2])),
    (FileNotFoundError, "nowhere.toml", lambda: Sea.load("nowhere.toml")),
    (FileNotFoundError, "presets", lambda: Sea.load("oecan")),
    (TypeError, "scene", lambda: Sea.load(3)),
    (ValueError, "test_refusals.py", lambda: Sea.load(__file__)),
    (OSError, "nowhere.txt", lambda: Sea.buoy("nowhere.txt")),
    (OSError, "nowhere.csv", lambda: Spectrum.load("nowhere.csv")),
    (ValueError, "bytes", lambda: Sea.from_bytes(SEA.to_bytes()[:-1])),
    (ValueError, "level", lambda: SEA.with_change(Sea(level=1), start=0, duration=1)),
    (ValueError, "heights", lambda: SEA.with_site(Bed([1, 2], (0, 0), (1, 1)))),
    (ValueError, "heights", lambda: SEA.with_site(Bed([[1, NAN], [1, 1]], (0, 0), (1, 1)))),
    (TypeError, "origin", lambda: SEA.with_site(Bed(np.eye(2), 0, (1, 1)))),
    (TypeError, "bed", lambda: SEA.with_site(np.eye(2))),
    (ValueError, "outline", lambda: SEA.with_site(lakes=[Lake(1, TRIANGLE)])),
    (ValueError, "width", lambda: SEA.with_site(rivers=[River([(0, 0), (9, 0)], [1, 2, 3])])),
    (ValueError, "points", lambda: SEA.height((1, 2, 3))),
    (ValueError, "^points: z must be .* got NaN$", lambda: SEA.height((1, NAN))),
    (ValueError, "points", lambda: SEA.height((1, NAN), engine="precise")),
    (ValueError, "points", lambda: SEA.sample(np.full((9000, 2), np.inf), threads=2)),
    (ValueError, "points", lambda: SEA.height(np.ma.masked_equal([1.0, 2.0], 2))),
    (TypeError, "points", lambda: SEA.height((1j, 2))),
    (TypeError, "points", lambda: SEA.height([(1, 2), (3,)])),
    (TypeError, "points", lambda: SEA.displacement(("1", "2"))),
    (ValueError, "time", lambda: SEA.height((1, 2), [0, NAN])),
    (TypeError, "time", lambda: SEA.height((1, 2), np.timedelta64(1, "ms"))),
    (TypeError, "time", lambda: SEA.height((1, 2), None)),
    (ValueError, r"points \(3,\) and time \(4,\)", lambda: SEA.height(np.ones((3, 2)), np.ones(4))),
    (ValueError, "threads", lambda: SEA.height((1, 2), threads=0)),
    (ValueError, "engine", lambda: SEA.height((1, 2), engine="fast")),
    (ValueError, "without_waves_below", lambda: SEA.height((1, 2), without_waves_below=-1)),
    (ValueError, "^box", lambda: Hull.box((1, -1, 1))),
    (ValueError, "mass cannot be given with density", lambda: Hull.sphere(1, density=9, mass=9)),
    (ValueError, "^hull: proxy must be one of auto", lambda: Hull.sphere(1, proxy="some")),
    (ValueError, "^hull: triangles must be a whole", lambda: Hull.sphere(1, triangles=2.5)),
    (ValueError, "^triangles is too large", lambda: Hull.sphere(1, triangles=10**400)),
    (
        ValueError,
        "^propeller 1: diam",
        lambda: Hull.sphere(1, propellers=Propeller([0] * 3, -1, 9)),
    ),
    (TypeError, "'weight'", lambda: Hull.sphere(1, weight=9)),
    (ValueError, "model", lambda: Hull.model('boat"\nthrottle = "1')),
    (ValueError, "faces", lambda: Hull(TRIANGLE, [(0, 1, -1)])),
    (ValueError, "flat", lambda: Hull(TRIANGLE, [(0, 1, 2)])),
    (FileNotFoundError, "nowhere.glb", lambda: Hull.load("nowhere.glb")),
    (ValueError, "rotation", lambda: RAFT.water_load(SEA, rotation=(0, 0, 0, 0))),
    (ValueError, "step", lambda: RAFT.water_load(SEA, step=0)),
    (TypeError, "sea", lambda: RAFT.water_load("ocean")),
    (ValueError, "hull", lambda: SEA.simulate(duration=1)),
    (ValueError, "duration", lambda: SEA.simulate(RAFT, duration=NAN)),
    (ValueError, "throttle", lambda: SEA.simulate(RAFT, duration=1, throttle=2)),
    (TypeError, "'speed'", lambda: SEA.simulate(RAFT, duration=1, speed=2)),
    (ValueError, "hull", lambda: SeaBatch([SEA]).step()),
    (ValueError, "rudder", lambda: SeaBatch([SEA] * 3, RAFT).step(rudder=[0, 1])),
    (TypeError, "mask", lambda: SeaBatch([SEA] * 2, RAFT).reset([0, 1])),
    (ValueError, "dialect", lambda: trochoid.shader("cg")),
    (ValueError, "size", lambda: SEA.render(size=(0, 9))),
    (ValueError, "fov", lambda: SEA.render(fov=200)),
    (ValueError, "^sky: .* did you mean sun_elevation", lambda: draw(sky={"sun_elevaton": 1})),
    (
        ValueError,
        '^camera: fov must be a number, got "wide"$',
        lambda: draw(camera={"fov": "wide"}),
    ),
    (TypeError, "^fov must be a number, a name", lambda: draw(camera={"fov": 1j})),
    (ValueError, "^eye must be nested", lambda: draw(camera={"eye": ENDLESS})),
    (TypeError, "^points must be nested", lambda: SEA.height(ENDLESS)),
    (FileNotFoundError, "nowhere.hdr", lambda: draw(sky={"panorama": Path("nowhere.hdr")})),
    (ValueError, "time", lambda: SEA.render([2, 1])),
    (ValueError, "time", lambda: SEA.simulate(RAFT, duration=1).render(2)),
    (ValueError, r"\.png", lambda: SEA.render_to("sea.bmp")),
    (FileNotFoundError, "nowhere", lambda: SEA.render_to("nowhere/sea.png")),
]


@pytest.mark.parametrize("kind, words, call", CASES)
def test_it_is_refused_by_name(kind, words, call):
    with pytest.raises(kind, match=words):
        call()
