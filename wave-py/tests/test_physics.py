"""Seas, hulls and batches take a version of the physics, and keep it."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from trochoid import Bed, Hull, Probe, Sea, SeaBatch, Wave

BUOY = Path(__file__).parents[1] / "examples/buoy.txt"
CUBE = Hull.box((1, 0.5, 1))

SEAS = [
    partial(Sea, Wave(50, 1)),
    partial(Sea.jonswap, 2, 8),
    partial(Sea.pierson_moskowitz, 2, 8),
    partial(Sea.tma, 2, 8, depth=9),
    partial(Sea.wind, 8),
    partial(Sea.table, [0.1, 0.2], [1, 2]),
    partial(Sea.buoy, BUOY, row=1),
    lambda **options: Sea.many(Sea.wind, speed=[8], **options)[0],
    lambda **options: Sea(**options).with_site(Bed(-np.ones((2, 2)), (0, 0), (9, 9))),
]
HULLS = [
    partial(Hull, CUBE.vertices, CUBE.faces),
    partial(Hull.box, (4, 1, 2)),
    partial(Hull.box, (4, 1, 2), probes=[Probe((x, 0, z), 1) for x in (-2, 2) for z in (-1, 1)]),
    partial(Hull.sphere, 1),
    partial(Hull.capsule, 1, 4),
    partial(Hull.model, "crate"),
    partial(Hull.load, Path(__file__).parents[2] / "wave-io/tests/format-1/hull.obj"),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("make, default", [(s, 1) for s in SEAS] + [(h, 2) for h in HULLS])
def test_each_constructor_takes_it_and_a_pickle_keeps_it(make, default):
    assert make().physics == default
    for physics in 1, 2:
        made = make(physics=physics)
        assert made.physics == pickle.loads(pickle.dumps(made)).physics == physics
    with pytest.raises(ValueError, match="physics must be 1 or 2, got 3"):
        make(physics=3)


def test_a_change_takes_the_physics_of_the_sea_that_it_is_given_to():
    for own, other in (1, 2), (2, 1):
        target = Sea.wind(9, physics=other)
        assert Sea(physics=own).with_change(target, start=0, duration=9).physics == own


@pytest.mark.parametrize(
    "format, hull, given, expected",
    [
        (1, "", None, (1, 1)),
        (2, "", None, (2, 2)),
        (2, "hull.physics = 1", None, (2, 1)),
        (1, "", 2, (2, 2)),
        (2, "", 1, (1, 1)),
    ],
)
def test_a_scene_gives_its_own_unless_one_is_named(tmp_path, format, hull, given, expected):
    path = tmp_path / "raft.toml"
    path.write_text(f"format = {format}\n[[body]]\nbox = [4, 1, 2]\n{hull}")
    sea = pickle.loads(pickle.dumps(Sea.load(path, physics=given)))
    run = pickle.loads(pickle.dumps(sea.simulate(duration=0)))
    assert (run.sea.physics, run.hulls[0].physics) == expected


def test_bytes_give_the_one_that_was_saved():
    data = Sea.wind(8, physics=2).to_bytes()
    assert Sea.from_bytes(data).physics == Sea.from_bytes(data, physics=2).physics == 2
    with pytest.raises(ValueError, match="physics must be 2, as it was saved, got 1"):
        Sea.from_bytes(data, physics=1)


def test_a_batch_has_that_of_its_seas_and_hulls():
    batch = SeaBatch([Sea(physics=2)], CUBE, physics=2)
    assert pickle.loads(pickle.dumps(batch)).physics == 2
    assert SeaBatch([Sea()]).physics == 1
    assert SeaBatch([Sea()], CUBE).physics is None
    with pytest.raises(ValueError, match="make each with physics=1"):
        SeaBatch([Sea()], CUBE, physics=1)
