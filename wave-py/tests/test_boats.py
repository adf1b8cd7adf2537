"""Fittings and a user's own numbers, which need physics 2."""

import pickle

import numpy as np
import pytest

from trochoid import Foil, Hull, Sail, Sea, Thruster

BOX = (4, 1, 2)
OUTBOARD = Thruster((-2, -0.8, 0), 0.3, thrust=1000, max_angle=90, control=2, steering=3)


def test_a_thruster_follows_its_own_controls():
    hull = Hull.box(BOX, draft=0.3, fittings=[OUTBOARD, Foil((0, -1, 0), 1, 1)])
    load = hull.water_load(Sea(), position=(0, 0.2, 0), controls=[0, 0, 0.5, 1])
    np.testing.assert_allclose(load.thrust, [0, 0, -500], atol=1e-9)


def test_your_own_numbers_are_used_and_pickled():
    added = np.diag([100.0, 9000, 2000, 800, 2000, 5000])
    tensor = [[400, 10, 0], [10, 1500, 0], [0, 0, 1300]]
    hull = Hull.box(
        BOX,
        mass=2000,
        inertia=tensor,
        added_mass_matrix=added,
        damping_matrix=np.zeros((6, 6)),
        resistance=[(1, 50), (2, 300)],
        windage=0,
        fittings=Sail((0, 3, 0), 4, 2),
    )
    for each in hull, pickle.loads(pickle.dumps(hull)):
        np.testing.assert_allclose(each.hydrostatics().added_mass, added, atol=1e-6)
        np.testing.assert_array_equal(each.inertia, tensor)
        load = each.water_load(Sea(), position=(0, 0.25, 0), velocity=(2, 0, 0), force=(300, 0, 0))
        assert load.force[0] == pytest.approx(-300, rel=0.02)


def test_a_scene_sets_any_control(tmp_path):
    thruster = "kind = 'thruster', position = [0, -1, 0], diameter = 0.3, thrust = 900, control = 7"
    path = tmp_path / "scene.toml"
    path.write_text(
        "format = 2\n[[body]]\nbox = [4, 1, 2]\ncontrols = [0, 0, 0, 0, 0, 0, 0, -1]\n"
        f"fitting = [{{ {thruster} }}]"
    )
    assert Sea.load(path).simulate(duration=5).position[-1].ravel()[0] < -1


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"inertia": (1, 1, 3)}, ValueError, "inertia is impossible"),
        ({"added_mass_matrix": -np.eye(6)}, ValueError, "added_mass_matrix must be positive"),
        ({"fittings": [OUTBOARD], "physics": 1}, ValueError, "fitting needs physics 2"),
        ({"fittings": ["oar"]}, TypeError, "fittings"),
        ({"foils": [Sail((0, 3, 0), 4, 2)]}, TypeError, "Sail goes in fittings"),
    ],
)
def test_faults_are_named(options, error, words):
    with pytest.raises(error, match=words):
        Hull.box(BOX, **options)
