"""The recipes of wave-core's golden tests, which must give the hashes that it pins."""

from pathlib import Path

import numpy as np
import pytest

from trochoid import (
    Bed,
    Calm,
    Foil,
    GreatWave,
    Hull,
    Lake,
    Line,
    Noise,
    Propeller,
    River,
    Sail,
    Sea,
    Spectrum,
    Splash,
    Thruster,
    Tide,
    Wave,
    Wind,
    World,
)

FILES = (Path(__file__).parents[2] / "tests/golden").glob("hashes*.txt")
LINES = [line for file in FILES for line in file.read_text().splitlines()]
PINNED = {name: int(digits, 16) for name, digits in map(str.split, LINES)}


def fnv(numbers):
    found = 0xCBF29CE484222325
    for byte in np.asarray(numbers, "<f8").tobytes():
        found = (found ^ byte) * 0x100000001B3 % 2**64
    return found


def sampled(sea):
    rows = []
    for time, centre, cutoff in (0, (0, 0), 0), (12.5, (-9e6, 3e6), 4), (3e9, (5e4, 1e7), 0):
        steps = np.arange(1, 101)[:, None] * [0.7548776662466928, 0.5698402909980533]
        at = sea.sample(centre + (steps % 1 - 0.5) * 700, time, without_waves_below=cutoff)
        water = sea.water(at.position - [0, 2.5, 0], time, without_waves_below=cutoff)
        vectors = [at.position, at.normal, at.velocity, water.velocity, at.rest]
        rows.append(np.column_stack([*vectors, at.crest, at.residual, water.pressure]))
    return fnv(rows)


def weather():
    sea = Sea.wind(9, 4e4, seed=7, physics=1).with_change(
        Sea.wind(20, physics=1), start=5, duration=10
    )
    return sea.with_change(Sea.wind(3, physics=1), start=11, duration=10)


def site():
    heights = np.add([-12, -4, 6, 2], [[0], [0.5], [1]])
    outline = [(150, -280), (290, -280), (290, 200), (150, 200)]
    course = [(260, 0), (100, 40), (96, 40), (-80, 0)]
    return Sea.jonswap(2, 8, seed=7, physics=1).with_site(
        Bed(heights, origin=(-300, -300), extent=(600, 600)),
        lakes=[Lake(4.5, outline, spectra=[Spectrum.jonswap(0.3, 2.5, waves=20)])],
        rivers=[River(course, width=40, level=[4.5, 4, 1, 0], speed=2)],
        noise=Noise(40, 0.2, velocity=(1, -2), seed=3),
        cell=4,
    )


def trajectories():
    plan = [(-3, -1), (-3, 1), (1, 1.1), (3, 0), (1, -1.1)]
    vertices = [(x, 0.6, z) for x, z in plan] + [(min(x, 0.6 * x), -0.4, 0.75 * z) for x, z in plan]
    faces = [(2, 3, 4), (0, 1, 2), (0, 2, 4), (7, 8, 9), (5, 6, 7), (5, 7, 9)]
    for i in range(5):
        faces += [(i, (i + 1) % 5, i + 5), ((i + 1) % 5, (i + 1) % 5 + 5, i + 5)]
    gear = {
        "physics": 1,
        "draft": 0.3,
        "propellers": [Propeller((-2.8, -0.6, 0), 0.3, THRUST)],
        "foils": [Foil((-3, -0.6, 0), 0.5, 0.3, max_angle=30), Foil((-0.8, -0.6, 0), 0.5, 1)],
    }
    x, _, z = Hull(vertices, faces, **gear).centre_of_mass
    hulls = [
        Hull(vertices, faces, centre_of_mass=(x, -0.1, z), **gear),
        Hull.box((1, 1, 1), density=40, physics=1),
        Hull.box((1, 1, 1), density=40, physics=1),
    ]
    run = Sea.jonswap(8, 10, choppiness=1.4, seed=11, physics=1).simulate(
        hulls,
        duration=10,
        position=[(0, -0.3 + 0.4, 0), (11, 9, 0), (22, 9, 0)],
        angular_velocity=[(0, 0, number) for number in range(3)],
        throttle=[0.8, 0, 0],
        rudder=[0.3, 0, 0],
    )
    parts = run.position, run.rotation, run.velocity, run.angular_velocity
    return fnv(np.hstack([part[-1] for part in parts]))


WATER = {"physics": 2, "depth": 16, "water_density": 1010}


def changing():
    frequency, swell = [0.08, 0.1, 0.2], Wave.with_period(9, 0.25)
    moments = [[10, 0.9, 12, 0.7], [30, 0.8, 20, 0.5], [100, 0.5, 0, 0.1]]
    density = [[0.02, 0, 0], [0.05, 0.01, 0], [0, 0.002, 0.001]]

    def buoy(direction, **flow):
        spectrum = Spectrum.table(frequency, [1, 4, 0.5], moments=moments, direction=direction)
        return Sea(swell, spectrum, seed=7, **flow, **WATER)

    sea = buoy(0, current=(0.5, 1), wind=Wind(9, 30, gusts=0.125))
    table = Sea(Spectrum.directional(frequency, [0, 120, 240], density), **WATER)
    veered = buoy(1, current=(-1, 0.25), wind=Wind(gusts=0.25))
    return sea.with_change(table, start=-20, duration=100).with_change(veered, start=4, duration=12)


def repeating():
    outline = [(150, -280), (290, -280), (150, -100)]
    chop = Spectrum.jonswap(0.2, 2.5, waves=20)
    tide = Tide(0.25, amplitude=0.5, period=40)
    return Sea.tma(2, 8, current=(0.3, 0), repeat=77.7, tide=tide, **WATER).with_site(
        Bed([[-10, 9], [-12, 7]], origin=(-300, -300), extent=(600, 600)),
        lakes=[Lake(8, outline, depth=2, spectra=[chop], density=1200)],
        rivers=[
            River([(290, 0), (170, 50)], width=90, level=[5, 3]),
            River([(170, 50), (0, 100)], width=90, level=[3, 0]),
        ],
        noise=Noise(40, 0.2, velocity=(1, -2), seed=3),
        cell=4,
        coast_cell=16,
    )


def breakers():
    found = repeating().breaker([(2 * x, -100) for x in range(-60, 40)], 12.5)
    return fnv(np.column_stack([found.intensity, found.broken, found.height, found.phase]))


def punt():
    outboard = Thruster((-2.2, -0.7, 0), 0.3, power=30e3, max_angle=20)
    return Hull.box((4, 0.8, 1.6), density=80, fittings=[outboard, Sail((0, 1.5, 0), 1.5, 0.5)])


def towing():
    world = World(Sea.jonswap(0.5, 4, current=(0.25, 0), seed=7, physics=2))
    world.add(punt(), position=(0, 2, 0), throttle=0.8, rudder=0.3)
    world.add(Hull.box((1, 1, 1), density=400), position=(-8, 2, 0))
    world.add_line(Line(body=0, point=(-2, 0, 0), to_body=1, to=(0.5, 0, 0), stiffness=2e4))
    world.disturb(Splash((10, 8), 2, time=9))
    world.disturb(GreatWave((20, 0), 1.5, time=8, direction=120))
    world.disturb(Calm((0, 0), 30, scale=0.25))
    world.run(10)
    return world


def disturbed():
    found = towing().sample([(n % 10 * 5 - 10, n // 10 * 5 - 10) for n in range(100)])
    return fnv(np.hstack([found.position, found.normal, found.velocity]))


def trajectories_2():
    hulls = [punt(), Hull.capsule(0.4, 3, probes=8, density=600)]
    run = Sea.jonswap(8, 10, choppiness=1.4, seed=11, physics=1).simulate(
        hulls,
        duration=10,
        position=[(0, 2, 0), (0, 9, 0)],
        angular_velocity=[(0, 0, 0), (0, 0, 1)],
        throttle=[0.8, 0],
        rudder=[0.3, 0],
    )
    parts = run.position, run.rotation, run.velocity, run.angular_velocity
    return fnv(np.hstack([part[-1] for part in parts]))


THRUST = 3000.0
SWELL = Spectrum.table([0.06, 0.08, 0.1, 0.15, 0.3], [0.5, 20, 9, 2, 0.1])
RECIPES = {
    "listed": lambda: sampled(
        Sea(
            Wave(50, 1, direction=30),
            Wave(7, steepness=0.6, speed=2, direction=-100, phase=45),
            level=1.5,
            physics=1,
        )
    ),
    "jonswap": lambda: sampled(Sea.jonswap(4, 9, waves=256, choppiness=3, seed=7, physics=1)),
    "tma": lambda: sampled(Sea.tma(1, 6, depth=4, seed=7, physics=1)),
    "table": lambda: sampled(
        Sea(SWELL, Spectrum.pierson_moskowitz(1, 5, direction=100), seed=7, physics=1)
    ),
    "weather": lambda: sampled(weather()),
    "saved": lambda: weather().hash,
    "trajectories": trajectories,
    "site": lambda: sampled(site()),
    "saved-site": lambda: site().hash,
    "weather-2": lambda: sampled(changing()),
    "saved-2": lambda: changing().hash,
    "wind-2": lambda: fnv(changing().wind_at((4e4, 6, -20), [-30, 0, 12.5, 3e9])),
    "repeat-2": lambda: sampled(repeating()),
    "breakers-2": breakers,
    "trajectories-2": trajectories_2,
    "world-2": lambda: towing().hash,
    "disturbed-2": disturbed,
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", PINNED)
def test_python_gives_rusts_hash(name):
    assert RECIPES[name]() == PINNED[name]
