"""Hulls, loads, trajectories and batches."""

import pickle

import numpy as np
import pytest

from trochoid import GRAVITY, WATER_DENSITY, Hull, Probe, Sea, SeaBatch, rotation

CORNERS = [(x, y, z) for x in (-2, 2) for y in (-0.5, 0.5) for z in (-1, 1)]
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
FACES = [face for a, b, c, d in SIDES for face in ((a, b, c), (a, c, d))]


def bits(state, index=...):
    parts = state.position, state.rotation, state.velocity, state.angular_velocity
    return np.concatenate([part[index] for part in parts], axis=-1).tobytes()


@pytest.fixture
def obj(tmp_path):
    """The raft in centimetres with Z up, under a name that text must escape."""
    path = tmp_path / "båt's [1].obj"
    lines = [f"v {100 * x} {-100 * z} {100 * y}" for x, y, z in CORNERS]
    path.write_text("\n".join(lines + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in FACES]))
    return path


def test_a_box_has_the_hydrostatics_of_the_textbook(raft, obj):
    for hull in (
        raft,
        Hull(CORNERS, FACES, draft=0.4),
        Hull.load(obj, scale=0.01, up="z", mass=3280),
    ):
        found = hull.hydrostatics()
        assert (hull.volume, hull.mass) == pytest.approx((8, 3280))
        assert np.diag(hull.inertia) == pytest.approx(np.array([5, 20, 17]) * 3280 / 12)
        assert (found.draft, found.displaced_volume) == pytest.approx((0.4, 3.2))
        assert (found.waterplane_area, found.wetted_area) == pytest.approx((8, 12.8))
        assert found.centre_of_buoyancy == pytest.approx([0, -0.2, 0], abs=1e-9)
        radii = np.array([4, 16]) / (12 * 0.4)
        assert found.metacentric_heights == pytest.approx(radii - 0.3)
        heel = np.radians([5, 15])
        wall_sided = np.sin(heel) * (radii[0] - 0.3 + radii[0] / 2 * np.tan(heel) ** 2)
        assert hull.righting_arm([5, 15]) == pytest.approx(wall_sided)
    poses = raft.hydrostatics([(0, 0, 0), (0, 9, 0)])
    assert poses.displaced_volume == pytest.approx([4, 0])
    assert np.isnan(poses.centre_of_buoyancy[1]).all() and poses.added_mass.shape == (2, 6, 6)


def test_a_hull_warns_of_repairs_and_of_sinking():
    with pytest.warns(UserWarning, match="not watertight") as caught:
        assert Hull(CORNERS, FACES[:6] + FACES[8:]).volume == pytest.approx(8, rel=0.03)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="it will sink") as caught:
        assert "sinks" in repr(Hull.sphere(1, density=2000))
    assert caught[0].filename == __file__


def test_hulls_pickle_to_the_same_bits_without_their_files(sea, obj):
    corners = [Probe((x, 0, z), 0.5) for x in (-2, 2) for z in (-1, 1)]
    hulls = [Hull.load(obj, scale=0.01, up="z"), Hull.model("boat"), Hull(CORNERS, FACES, probes=8)]
    hulls.append(Hull.box((4, 1, 2), probes=corners))
    saved = pickle.dumps(hulls)
    obj.unlink()
    runs = [sea.simulate(own, duration=1, throttle=1) for own in (hulls, pickle.loads(saved))]
    assert bits(runs[0]) == bits(runs[1]) == bits(pickle.loads(pickle.dumps(runs[0])))


def test_loads_broadcast_and_obey_archimedes(raft):
    heights = np.linspace(-1, 1, 150)
    load = raft.water_load(
        Sea(), position=heights[:, None, None] * [0, 1, 0], rotation=rotation(heading=[0, 40])
    )
    volume = np.tile(8 * np.clip(0.5 - heights, 0, 1)[:, None], 2)
    assert load.displaced_volume == pytest.approx(volume)
    assert load.pressure_force[..., 1] == pytest.approx(WATER_DENSITY * GRAVITY * volume, abs=1)


def test_z_up_loads_are_the_same_loads_turned(sea, raft):
    def turned(vector):
        return np.array([vector[0], -vector[2], vector[1], *vector[3:]])

    body = {
        "position": (3, 0.1, 7),
        "rotation": rotation(heading=20, roll=9),
        "force": (9, 80, 700),
    }
    body |= {"velocity": (1, 2, 3), "angular_velocity": (0.3, 0.2, 0.1), "torque": (500, 40, 3)}
    ours = raft.water_load(sea, 2, **body)
    theirs = raft.water_load(
        sea, 2, up="z", **{name: turned(value) for name, value in body.items()}
    )
    assert ours.wetted_area > 0
    assert [*theirs.force, *theirs.torque] == pytest.approx(
        [*turned(ours.force), *turned(ours.torque)]
    )


def test_angles_have_the_signs_that_the_docs_give(raft):
    half = np.sqrt(0.5)
    assert rotation(heading=90) == pytest.approx([0, -half, 0, half])
    assert rotation(pitch=90) == pytest.approx([0, 0, half, half])
    assert rotation(roll=90) == pytest.approx([half, 0, 0, half])
    run = Sea().simulate(raft, duration=0, rotation=rotation(heading=120, pitch=-10, roll=25))
    assert [*run.heading, *run.pitch, *run.roll] == pytest.approx([120, -10, 25])


def test_a_dropped_raft_settles_and_reports_progress(raft, capsys):
    shares = []
    run = Sea(level=3).simulate(raft, duration=20, position=(0, 4, 0), progress=shares.append)
    assert run.time == pytest.approx(np.arange(1201) / 60)
    assert run.heave[[0, -1]] == pytest.approx([4, 3.1], abs=1e-3)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1
    sparse = Sea(level=3).simulate(raft, duration=20, position=(0, 4, 0), every=50, progress=True)
    assert bits(sparse) == bits(run, slice(None, None, 50))
    assert "Floating: 100%" in capsys.readouterr().err


def test_many_bodies_move_as_each_does_alone(sea, raft):
    hulls, places = [raft, Hull.model("boat")], np.array([[(0, 0)], [(9, 9)], [(40, -7)]])
    run = sea.simulate(hulls, duration=1, position=places, throttle=[0, 1], threads=3)
    assert run.position.shape == (61, 3, 2, 3)
    for row, column in np.ndindex(3, 2):
        alone = sea.simulate(hulls[column], duration=1, position=places[row, 0], throttle=column)
        assert bits(run, (slice(None), row, column)) == bits(alone)


def test_a_scenes_bodies_float_by_default(tmp_path):
    path = tmp_path / "two.toml"
    boat = "[[body]]\nmodel = 'boat'\nthrottle = 1\nposition = [0, 0, 20]"
    path.write_text(f"format = 1\n[[body]]\nbox = [4, 1, 2]\ndraft = 0.2\n{boat}")
    run = Sea.load(path).simulate(duration=15)
    assert run.heave[-1, 0] == pytest.approx(0.3, abs=1e-3)
    assert run.position[-1, 1, 0] > 20 and run.position[0, 1, 2] == 20


def test_4096_seas_give_the_bits_of_solo_runs():
    random, count = np.random.default_rng(4), 4096
    heights, starts = random.uniform(0.5, 4, count), random.uniform(0, 1e4, count)
    seas = Sea.many(Sea.jonswap, height=heights, period=8, seed=range(count), waves=16)
    hull, pushes = Hull.box((1, 0.4, 1)), random.uniform(-300, 300, (count, 3))
    batch = SeaBatch(seas, hull, time=starts)
    for _ in range(3):
        batch.step(force=pushes)
    state, heights = batch.state, batch.height((5, 6))
    for index, sea in enumerate(seas):
        solo = sea.simulate(hull, duration=3 / 60, start=starts[index], force=pushes[index])
        assert bits(state, index) == bits(solo, -1)
        assert heights[index] == sea.height((5, 6), solo.time[-1])


def test_a_mask_resets_some_and_leaves_the_rest(sea):
    boat, seas = Hull.model("boat"), [sea, Sea.wind(6), Sea.wind(8)]
    batch = SeaBatch(seas, boat, time=[0, 5, 9], position=(3, 4))
    first = batch.state
    load = batch.step(throttle=[0, 0.5, 1], rudder=0.2)
    assert load.thrust[0].tolist() == [0, 0, 0] and load.thrust[2, 0] > 0
    moved = batch.state
    batch.reset([False, True, False])
    assert [bits(batch.state, i) for i in range(3)] == [
        bits(moved, 0),
        bits(first, 1),
        bits(moved, 2),
    ]
    assert batch.time.tolist() == [1 / 60, 5, 9 + 1 / 60]

    batch.reset([True, False, True], seas=[Sea.wind(4), Sea.wind(5)], time=[1, 2, 3])
    batch = pickle.loads(pickle.dumps(batch))
    batch.step(throttle=1)
    solo = Sea.wind(5).simulate(boat, duration=1 / 60, start=3, position=(3, 4), throttle=1)
    assert bits(batch.state, 2) == bits(solo, -1)

    before = batch.state
    with pytest.raises(ValueError, match="force must be .* at index 2"):
        batch.step(force=[(0, 0, 0), (0, 0, 0), (0, np.nan, 0)])
    assert bits(batch.state) == bits(before)


def test_a_batch_samples_each_sea_at_its_own_points_and_time(sea, points):
    seas, own = [sea, Sea.wind(6)], points.reshape(2, 20, 5, 2)
    batch = SeaBatch(seas, time=[1, 2])
    for index, one in enumerate(seas):
        assert np.array_equal(
            batch.sample(own, ahead=3).normal[index], one.sample(own[index], 4 + index).normal
        )
        assert np.array_equal(
            batch.displacement(own[:1])[index], one.displacement(own[0], 1 + index)
        )
        assert batch.water((0, -3, 0)).pressure[index] == one.water((0, -3, 0), 1 + index).pressure
