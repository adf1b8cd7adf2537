"""What release 0.1.0 wrote and gave, against today's package. Never regenerate its files."""

import gzip
import json
import pickle
import shutil

import pytest
import released_script as script

import trochoid

EXPECTED = json.loads((script.HERE / "expected.json").read_text())

# Users read these and never construct them, so they may gain fields.
RESULTS = "Hydrostatics Load Parity Sample State Summary Trajectory Water".split()


def load(name):
    return pickle.loads(gzip.decompress((script.HERE / f"pickles/{name}.pickle.gz").read_bytes()))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(script.FILES, tmp_path / "scene")


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - script.TOO_LARGE))
def test_a_pickle_gives_the_released_bits_even_when_pickled_again(name):
    thing = load(name)
    again = pickle.dumps(thing)
    assert script.measure(name, thing) == EXPECTED[name]
    assert script.measure(name, pickle.loads(again)) == EXPECTED[name]


def test_the_scripts_calls_and_scenes_make_the_released_seas(folder):
    for name, sea in (script.seas() | script.scenes(folder)).items():
        assert script.measure(f"sea-{name}", sea) == EXPECTED[f"sea-{name}"], name


def test_the_scripts_hulls_have_the_released_shapes_and_masses(folder):
    """Their forces may differ, since a hull that names no physics gets the latest."""
    hulls = script.hulls(folder)
    for name, hull in hulls.items():
        released = load(f"hull-{name}")
        for quantity in "volume", "bounds", "mass", "centre_of_mass", "inertia":
            assert getattr(hull, quantity) == pytest.approx(getattr(released, quantity)), name
    batches = script.batches(script.seas(), hulls)
    assert batches["driven"].state.position == pytest.approx(
        load("batch-driven").state.position, abs=0.1
    )


@pytest.mark.parametrize("name", script.PRESETS)
def test_a_copy_of_a_released_preset_gives_the_released_bits(name):
    assert name in trochoid.presets()
    sea = trochoid.Sea.load(script.HERE / f"presets/{name}.toml")
    assert script.measure(f"sea-{name}", sea) == EXPECTED[f"sea-{name}"]


def test_a_pickled_scene_is_drawn():
    mask = load("sea-ocean").render(1.0, show="mask", size=(32, 18), tier="low")
    assert mask[-1].all() and not mask[0].any()


def test_every_released_name_takes_its_released_arguments():
    today = script.parameters(trochoid)
    for name, released in json.loads((script.HERE / "names.json").read_text()).items():
        assert name in today
        # Those before the star keep their order, and any new one has a default.
        positional = released[: released.index("*")] if released else []
        assert today[name][: len(positional)] == positional, name
        assert set(released) <= set(today[name]), name
        added = set(today[name]) - set(released)
        assert name in RESULTS or all("=" in one or one.startswith("*") for one in added), name
