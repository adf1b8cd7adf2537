"""A script written against release 0.1.0. Never edit it: it must run on every later release.

Run by that release, it wrote `pickles/`, `expected.json` and `names.json`. It uses no NumPy
function that rounds differently from one machine to the next.
"""

import gzip
import hashlib
import inspect
import json
import pickle
import shutil
import tempfile
import warnings
from pathlib import Path

import numpy as np

import trochoid
from trochoid import (
    Bed,
    FlowMap,
    Foil,
    Hull,
    Lake,
    Noise,
    Probe,
    Propeller,
    River,
    Sea,
    SeaBatch,
    Spectrum,
    Surf,
    Wave,
)

HERE = Path(__file__).parent
FILES = HERE.parents[2] / "wave-io/tests/format-1"

PRESETS = ["island", "lake", "ocean", "pool", "river", "storm"]
# Their pickles would take megabytes. Their text, in `presets`, is tested all the same.
TOO_LARGE = ["sea-island", "sea-lake", "sea-river"]
MODELS = ["boat", "dinghy", "buoy", "crate", "ball", "ring", "duck"]
MOTION = ["position", "rotation", "velocity", "angular_velocity"]
SAMPLE = "position rest normal velocity crest folded wet depth level current residual".split()
LOAD = "force torque pressure_force pressure_torque thrust ground_force displaced_volume".split()

GRID = np.stack(np.meshgrid(np.arange(-12, 13) * 7.25, np.arange(-10, 11) * 6.75), axis=-1)

# A wedge, whose bow is along +X.
CORNERS = [
    (-2, -0.4, -0.8),
    (-2, -0.4, 0.8),
    (2, -0.3, 0),
    (-2, 0.6, -1),
    (-2, 0.6, 1),
    (3, 0.7, 0),
]
FACES = [(0, 2, 1), (3, 4, 5), (0, 1, 4), (0, 4, 3), (1, 2, 5), (1, 5, 4), (2, 0, 3), (2, 3, 5)]


def descriptions():
    """The arguments of `Sea`, and those of `with_site`."""
    x, z = np.meshgrid(np.arange(-10, 11) * 10.0, np.arange(-8, 9) * 10.0)
    area = (-100, -80), (200, 160)
    current = np.zeros((9, 11, 2))
    current[7:, 3:] = -1.5, 0.25
    lake = Lake(
        9.0,
        [(70, -70), (98, -70), (98, -30), (70, -30)],
        depth=3.0,
        waves=[Wave(4.0, 0.03)],
        spectra=[Spectrum.wind(4.0, 30.0, waves=6)],
        seed=2,
        surf=Surf(0.5),
    )
    rivers = [
        River([(90, 0), (40, 15), (-30, 0)], [6, 8, 12], level=[6, 2, 0], speed=2.0, depth=1.5),
        River(flow=FlowMap(current, *area, depth=0.5), waves=[Wave(2.0, 0.02)], carve=False),
    ]
    site = {
        "bed": Bed(x / 12 + z * z / 4096, *area, edge="extend"),
        "lakes": [lake],
        "rivers": rivers,
        "surf": Surf(1.25, period=6.0, reach=30.0),
        "noise": Noise(60.0, 0.1, velocity=(1.0, -0.5), seed=3),
        "cell": 4.0,
    }
    return [Spectrum.jonswap(1.5, 7.0, waves=24), Wave(40.0, 0.25, direction=20.0)], site


def coast(parts, site):
    return Sea(parts, seed=5).with_site(**site)


def seas():
    """Those made by calls, which name no physics and so keep the released bits."""
    listed = Wave(50.0, 1.0, direction=30.0), Wave(7.0, steepness=0.4, phase=45.0, speed=2.0)
    rising = Sea.wind(5.0, seed=1).with_change(Sea.wind(14.0, seed=2), start=5, duration=20)
    rising = rising.with_change(Sea.jonswap(1.0, 5.0), start=20, duration=30)
    parts, site = descriptions()
    inland = coast(parts, site | {"noise": None})
    return {
        "flat": Sea(),
        "listed": Sea(*listed, level=1.5),
        "jonswap": Sea.jonswap(4.0, 9.0, 2.5, seed=2**64 - 1, spread=20, choppiness=2, waves=256),
        "pierson_moskowitz": Sea.pierson_moskowitz(2.0, 7.0, direction=100, level=-3.0),
        "tma": Sea.tma(1.0, 6.0, depth=4.0),
        "wind": Sea.wind(9.0, 4e4, seed=7),
        "table": Sea.table([0.06, 0.1, 0.3], [0.5, 9.0, 0.1], waves=16),
        "csv": Sea(Spectrum.load(FILES / "tank.csv", waves=8)),
        "buoy": Sea.buoy(FILES / "buoy.txt", "2024-03-01 12:40", direction=90),
        "mixed": Sea(Spectrum.wind(8.0), listed, depth=30.0),
        "weather": rising,
        "late_weather": rising.without_weather_before(26.0),
        "bed": Sea.wind(6.0).with_site(Bed([[-9, 3], [-7, 5]], (-90, -70), (180, 140)), cell=5),
        "site": inland,
        "site_weather": inland.with_change(Sea.wind(11.0), start=20, duration=10),
        "bytes": Sea.from_bytes((FILES / "sea.bin").read_bytes()),
    }


def scenes(folder):
    """Seas that hold the text of a format 1 scene. `folder` has a copy of `FILES`."""
    # A map of noise is large, so only one pickle has one.
    blocks = (folder / "scene.toml").read_text().replace("noise =", "# noise =").split("\n\n")
    kept = [block for block in blocks if "file =" not in block and "mesh =" not in block]
    (folder / "alone.toml").write_text("\n\n".join(kept))
    alone = Sea.load(folder / "alone.toml")
    calm = Sea(level=0.5, depth=30.0)
    return {
        "scene": alone,
        "scene_weather": alone.with_change(calm, start=0.25, duration=40),
        "scene_with_files": Sea.load(folder / "scene.toml"),
    }


def hulls(folder):
    screw = Propeller((-2, -0.5, 0.1), 0.3, 900.0, direction=(1, 0.1, 0), top_speed=8, control=0)
    rudder = Foil((-2, -0.6, 0), 0.5, 0.3, max_angle=30, direction=(1, 0, 0), axis=(0, 1, 0))
    blocks = [Probe((0.5, 0, 0), 0.4), Probe((-0.5, 0, 0.1), 0.5, size=(1, 0.5, 1))]
    factors = {"pressure_drag": 1.1, "skin_drag": 0.9, "wave_damping": 1.2, "added_mass": 0.8}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {
            "box": Hull.box((4, 1, 2), density=410),
            "sphere": Hull.sphere(0.5, draft=0.4, triangles=200),
            "capsule": Hull.capsule(0.3, 2.0, mass=200, inertia=(10, 60, 60), shortest_wave=4),
            "sinking": Hull.box((1, 1, 1), density=2000),
            "probes": Hull.capsule(0.4, 3.0, probes=8),
            "placed_probes": Hull.box((1, 1, 1), mass=300, probes=blocks),
            "fittings": Hull.box(
                (4, 1, 2),
                centre_of_mass=(0.1, -0.2, 0),
                propellers=[screw],
                foils=[rudder, Foil((0, -0.7, 0), 0.4, 1.0)],
                **factors,
            ),
            "arrays": Hull(CORNERS, FACES, mass=1500, propellers=[screw], offset=(0, 0.1, 0)),
            "open_arrays": Hull(CORNERS, FACES[:1] + FACES[2:], draft=0.4, proxy_triangles=120),
            "cut_arrays": Hull(CORNERS, FACES, below=0.4, proxy="always", probes=16),
            "file": Hull.load(folder / "hull.obj", scale=1.5, draft=0.3),
            "file_z_up": Hull.load(folder / "hull.obj", up="z", mass=40),
            **{name: Hull.model(name) for name in MODELS},
            "heavy_boat": Hull.model("boat", draft=0.9, skin_drag=2),
        }


def batches(sea, hull):
    many = Sea.many(Sea.jonswap, height=[1.0, 2.0, 3.0], period=8.0, seed=range(3), waves=16)
    driven = SeaBatch(many, hull["boat"], step=1 / 32, time=[0, 5, 1e6], position=(3, 4), threads=1)
    mixed = SeaBatch(
        [sea["tma"], sea["site"], sea["weather"]],
        [hull["arrays"], hull["probes"], hull["fittings"]],
        position=(-40, 1, 0),
        rotation=trochoid.rotation(heading=30, roll=10),
        velocity=(1, 0, 0),
    )
    for batch in driven, mixed:
        for _ in range(5):
            batch.step(throttle=1.0, rudder=[-0.5, 0, 0.5])
    mixed.reset([True, False, False], seas=sea["listed"], time=2.0)
    return {"driven": driven, "mixed": mixed, "no_bodies": SeaBatch(many, time=12.5)}


def digest(*arrays):
    data = b"".join(np.asarray(array, dtype="<f8").tobytes() for array in arrays)
    return hashlib.sha256(data).hexdigest()[:16]


def digest_fields(record, names):
    return digest(*(getattr(record, name) for name in names))


def measure_sea(sea, has_bodies=False):
    times = np.array([27.5, 41.0, 3e8])[:, None, None]
    water = sea.water(np.insert(GRID, 1, -0.75, axis=-1), times)
    found = {
        "hash": f"{sea.hash:016x}",
        "bytes": hashlib.sha256(sea.to_bytes()).hexdigest()[:16],
        "samples": digest_fields(sea.sample(GRID, times), SAMPLE),
        "far": digest(sea.height(GRID + 9e6, 30.0), sea.displacement(GRID - 9e6, 30.0)),
        "water": digest_fields(water, ["surface_height", "bed_height", "pressure", "velocity"]),
    }
    if has_bodies:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            run = sea.simulate(duration=0.5, step=1 / 32, progress=False)
        found["trajectories"] = digest_fields(run, MOTION)
    return found


def measure_hull(hull):
    sea = Sea.jonswap(2.0, 6.0, seed=3, waves=16, depth=6.0)
    levers = {"throttle": 0.75, "rudder": 0.5, "angular_velocity": (0.5, 0, 0.25)}
    run = sea.simulate(hull, duration=2, step=1 / 32, position=(3, 1, 4), progress=False, **levers)
    load = hull.water_load(sea, 1.0, position=(0, -0.25, 0), velocity=(2, -1, 0), **levers)
    return {
        "mesh": digest(hull.vertices, hull.faces, hull.volume, hull.bounds),
        "mass": digest(hull.mass, hull.centre_of_mass, hull.inertia),
        "load": digest_fields(load, LOAD),
        "trajectory": digest_fields(run, MOTION),
    }


def measure_batch(batch, has_bodies):
    """This steps the batch, and then resets it."""
    found = {"water": digest(batch.time, batch.height(GRID[None], ahead=2.0))}
    if has_bodies:
        found["state"] = digest_fields(batch.state, MOTION)
        for _ in range(10):
            load = batch.step(throttle=0.5, rudder=-0.25, force=(0, 0, 100))
        found["load"] = digest_fields(load, LOAD)
        found["later"] = digest_fields(batch.state, MOTION)
        batch.reset()
        found["reset"] = digest_fields(batch.state, MOTION)
    return found


def measure(name, thing):
    """What a pickle of this name must give."""
    kind, _, rest = name.partition("-")
    if kind == "sea":
        return measure_sea(thing, has_bodies=rest in ["scene", "scene_weather", *PRESETS])
    if kind == "hull":
        return measure_hull(thing)
    if kind == "batch":
        return measure_batch(thing, has_bodies=rest != "no_bodies")
    if kind == "trajectory":
        held = {**measure_sea(thing.sea), **measure_hull(thing.hulls[0])}
        return {**held, "path": digest_fields(thing, ["time", *MOTION])}
    return measure_sea(coast(*thing))


def parameters(thing):
    """For each public name in a module or class: its parameters, as `inspect` prints them."""
    found = {}
    for name in getattr(thing, "__all__", None) or dir(thing):
        if name.startswith("_") or hasattr(RuntimeError, name):
            continue
        value, found[name] = getattr(thing, name), []
        if inspect.isclass(value):
            members = parameters(value) | dict.fromkeys(_fields(value), [])
            found |= {f"{name}.{member}": names for member, names in members.items()}
        if callable(value) and value is not trochoid.GpuError:
            given = inspect.signature(value).parameters.values()
            found[name] = [str(one.replace(annotation=one.empty)) for one in given]
            keywords = [one.kind >= one.KEYWORD_ONLY for one in given]
            found[name].insert([*keywords, True].index(True), "*")
    return found


def _fields(cls):
    return [name for name in getattr(cls, "__dataclass_fields__", ()) if not name.startswith("_")]


def record():
    # The pickles that name files name them in this folder, which is then removed.
    folder = Path(shutil.copytree(FILES, Path(tempfile.gettempdir(), "scene")))
    sea = seas() | scenes(folder) | {name: Sea.load(name) for name in PRESETS}
    hull = hulls(folder)
    shutil.rmtree(folder)
    things = {"descriptions": descriptions()}
    things["trajectory"] = sea["wind"].simulate(hull["dinghy"], duration=1, every=10)
    for kind, group in {"sea": sea, "hull": hull, "batch": batches(sea, hull)}.items():
        things |= {f"{kind}-{name}": thing for name, thing in group.items()}
    for name, thing in things.items():
        if name not in TOO_LARGE:
            with open(HERE / "pickles" / f"{name}.pickle.gz", "xb") as file:
                file.write(gzip.compress(pickle.dumps(thing), mtime=0))
    expected = {name: measure(name, thing) for name, thing in things.items()}
    for name, table in {"expected": expected, "names": parameters(trochoid)}.items():
        rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(row)}" for key, row in table.items())
        with open(HERE / f"{name}.json", "x") as file:
            file.write(f"{{\n{rows}\n}}\n")


if __name__ == "__main__":
    record()
