"""A script written against release 0.1.1. Edit it only to follow an experimental call.

Run by that release, it wrote `pickles-2/`, `expected-2.json` and the `.bin` files of format 2.
Those are never regenerated.
"""

import gzip
import json
import pickle
import warnings

import numpy as np
import released_script as first

from trochoid import (
    Bed,
    Calm,
    Camera,
    GreatWave,
    Hull,
    Lake,
    Line,
    River,
    Sail,
    Sea,
    SeaBatch,
    Spectrum,
    Splash,
    Thruster,
    Tide,
    Wave,
    Wind,
    World,
)

FILES = first.FILES.with_name("format-2")


def coast():
    """A tidal beach with a lake and a river, part way through its weather."""
    x = np.arange(9) * 15.0 - 60.0
    bed = Bed(np.tile(x / 10 - 1.5, (9, 1)), origin=(-60, -60), extent=(120, 120), edge="extend")
    options = {"physics": 2, "depth": 9.0, "waves": 12}
    sea = Sea.jonswap(
        1.5, 7.0, tide=Tide(0.1, amplitude=0.2, period=60.0), current=(0.2, 0.1), **options
    )
    later = Sea.wind(9.0, 2e4, seed=4, tide=Tide(-0.1), **options)
    sea = sea.with_change(later, start=5, duration=30).without_weather_before(10)
    return sea.with_site(
        bed,
        lakes=[Lake(4.5, [(44, 20), (58, 20), (58, 40), (44, 40)], depth=2.0)],
        rivers=[River([(55, -20), (5, -25)], width=7.0, level=[4.0, 0.0])],
        cell=3.0,
        coast_cell=30.0,
    )


def hulls():
    fittings = [
        Thruster((-2, 0.1, -0.6), 0.3, power=9000.0, max_angle=30.0),
        Sail((0, 0, 2), span=2.0, chord=1.0),
    ]
    damping = np.diag([90.0, 300, 90, 9, 9, 9])
    return {
        "speedboat": Hull.model("speedboat"),
        "own_numbers": Hull.box(
            (4, 1, 2), triangles=48, damping_matrix=damping, resistance=[(1, 50), (4, 900)]
        ),
        "enu": Hull.box((4, 2, 1), triangles=48, fittings=fittings, windage=1.5, axes="enu"),
    }


def things():
    wind = Sea.wind(8.0, physics=2, waves=12, wind=Wind(speed=12.0, gusts=0.3), repeat=90.0)
    enu = Sea.wind(8.0, physics=2, waves=12, axes="enu")
    hull = hulls()
    world = World(wind, start=3.0, step=1 / 32)
    world.add(hull["speedboat"], position=(-9, 0), throttle=1.0, velocity=(6, 0, 0))
    world.add(hull["own_numbers"], position=(-18, 1))
    line, events = (
        Line(body=0, to_body=1, stiffness=2e4),
        [
            Splash((3, 4), radius=1.0, time=3.5),
            GreatWave((20, 0), time=9.0, height=1.0),
            Calm((0, 30), radius=25.0),
        ],
    )
    world.add_line(line)
    for event in events:
        world.disturb(event)
    run = world.run(2, every=16, progress=False)
    batch = SeaBatch([enu, enu], hull["enu"], step=1 / 32, lock=["roll"])
    batch.step(throttle=1.0)
    described = Tide(0.1, amplitude=0.2), Wind(speed=5.0), Wave.with_period(5.0, 0.5)
    return {
        "sea-coast": coast(),
        "sea-wind": wind,
        "sea-records": Sea.load(FILES / "records.toml"),
        "hull-speedboat": hull["speedboat"],
        "hull-own_numbers": hull["own_numbers"],
        "batch-enu": batch,
        "world-towing": world,
        "run-towing": run,
        "parts-all": (described, Spectrum.jonswap(1.0, 6.0, waves=4), line, events),
        "camera-fixed": Camera((1, 2, 3), size=(64, 48), fov=40.0),
    }


def measure_world(world):
    """This steps the world."""
    found = {"hash": f"{world.hash:016x}"}
    for _ in range(20):
        world.step()
    found["later"] = f"{world.hash:016x}"
    return found | {"water": first.digest_fields(world.sample(first.GRID / 4), first.SAMPLE)}


def measure(name, thing):
    """What a pickle of this name must give."""
    kind = name.partition("-")[0]
    if kind == "world":
        return measure_world(thing)
    if kind == "run":
        return first.digest_fields(thing, ["time", "acceleration", "tension", *first.MOTION])
    if kind == "camera":
        return first.digest(thing.position, thing.rotation, thing.size)
    if kind == "parts":
        (tide, wind, wave), spectrum, line, events = thing
        world = World(Sea(wave, spectrum, tide=tide, wind=wind, physics=2))
        for x in 0, 5:
            world.add(Hull.model("ball"), position=(x, 0))
        world.add_line(line)
        for event in events:
            world.disturb(event)
        return measure_world(world)
    return first.measure(name, thing)


def saved_bytes():
    sea = coast()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        world = World.load(FILES / "scene.toml", step=1 / 32)
    for _ in range(96):
        world.step()
    while not world.new_events:
        world.step()
    target = Sea.jonswap(2.0, 8.0, physics=2, depth=9.0, waves=8, wind=Wind(speed=14.0))
    return {
        "sea": sea.to_bytes(),
        "sea-without-site": sea.to_bytes(site=False),
        "change": target.to_message(start=20, duration=15),
        "world": world.to_bytes(),
        "wake": world.new_events[0],
        "great-wave": world.disturb(GreatWave((-80, 0), time=6.0, height=1.0)),
    }


def record():
    for name, data in saved_bytes().items():
        with open(FILES / f"{name}.bin", "xb") as file:
            file.write(data)
    with open(FILES / "baked.bin.gz", "xb") as file:
        file.write(gzip.compress(coast().to_bytes(baked=True), mtime=0))
    made = things()
    for name, thing in made.items():
        with open(first.HERE / "pickles-2" / f"{name}.pickle.gz", "xb") as file:
            file.write(gzip.compress(pickle.dumps(thing), mtime=0))
    rows = ",\n".join(f'"{name}": {json.dumps(measure(name, it))}' for name, it in made.items())
    with open(first.HERE / "expected-2.json", "x") as file:
        file.write(f"{{\n{rows}\n}}\n")


if __name__ == "__main__":
    record()
