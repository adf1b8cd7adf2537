"""Worlds: wakes, lines, events and rollback."""

import copy
import pickle

import numpy as np
import pytest

from trochoid import GRAVITY, Calm, GreatWave, Hull, Line, ParityCase, Sea, Splash, World

STILL = Sea(physics=2)
BOAT, CRATE = Hull.model("boat", physics=2), Hull.box((1, 0.6, 1), density=400, physics=2)
GRID = np.stack(np.meshgrid(np.arange(-40, 40, 2.0), np.arange(-20, 20, 2.0)), axis=-1)
SCENE = """format = 2
[[body]]
box = [1, 0.6, 1]
density = 400
position = [0, 9, 0]
[[line]]
body = 0
to = [0, 12, 0]
stiffness = 1e5
[[great_wave]]
position = [90, 0]
time = 3
height = 2
"""


def passing(**options):
    world = World(STILL, step=1 / 30)
    world.add(CRATE, position=(0, 6))
    world.add(BOAT, position=(-30, 0), velocity=(4, 0, 0), throttle=0.5, **options)
    return world


def test_a_passing_boat_rocks_a_crate_only_if_it_makes_a_wake():
    rocked, alone = (np.ptp(passing(wake=wake).run(16).heave[:, 0]) for wake in (True, False))
    assert rocked > 0.05 and alone < 1e-3


def test_without_wake_and_lag_a_body_has_the_bits_of_simulate():
    sea, body = Sea.jonswap(1, 5, physics=2), {"position": (3, 4), "throttle": 0.7, "rudder": 0.2}
    world = World(sea)
    world.add(BOAT, wake=False, lag=0, **body)
    run, alone = world.run(2, every=7), sea.simulate(BOAT, duration=2, every=7, **body)
    assert np.array_equal(run.position[:, 0], alone.position)
    assert np.array_equal(run.time, alone.time)


def test_rollback_copies_pickles_and_a_late_joiner_end_alike():
    world = passing()
    world.add_line(Line(body=0, to=(0, -5, 6), stiffness=1e4))
    world.run(5)
    saved, joiner = world.to_bytes(), World(STILL, step=1 / 30)
    with pytest.raises(ValueError, match="hulls must be the saved world's"):
        joiner.restore(saved)
    joiner.add_hull(CRATE)
    joiner.add_hull(BOAT)
    joiner.restore(saved)
    others = [joiner, copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    world.set(1, rudder=1)
    world.run(2)
    steered = world.hash
    world.restore(saved)
    for each in world, *others:
        assert each.run(2).hulls[1].mass == BOAT.mass
    assert {each.hash for each in others} == {world.hash} != {steered}


def test_threads_change_no_bit():
    def run(threads):
        world = World(STILL, threads=threads)
        for n in range(24):
            world.add(CRATE, position=(2 * n, 1 + n / 10, 0))
        world.run(2)
        return world.hash

    assert run(1) == run(3)


def test_a_client_that_hears_messages_has_the_servers_water():
    server, client = passing(), World(STILL)
    client.disturb(server.disturb(Splash((5, 5), 2)))
    for _ in range(300):
        server.step()
        for message in server.new_events:
            client.disturb(message)
    heights = server.height(GRID)
    assert np.array_equal(client.height(GRID, server.time), heights) and np.ptp(heights) > 0.1
    assert np.array_equal(server.height(GRID, engine="gpu"), heights)
    assert np.abs(server.height(GRID, engine="precise") - heights).max() < 1e-3
    assert len(ParityCase(server, GRID, server.time).texels) > 20


def test_placed_events_reach_every_query_and_can_be_withdrawn():
    world, wave = World(STILL), GreatWave((0, 0), 3, time=0)
    world.disturb(wave)
    assert world.height((0, 0)) == pytest.approx(3, abs=0.01)
    assert world.displacement((0, 0))[1] == pytest.approx(3, abs=0.01)
    assert world.sample((0, 0)).velocity[0] > 2 and world.water((0, 1, 0)).pressure > 1e4
    world.withdraw(wave)
    assert world.height((0, 0)) == 0
    world.sea = Sea.jonswap(2, 6, physics=2)
    world.disturb(Calm((0, 0), 200))
    assert np.ptp(world.height(GRID)) < 1e-3 < np.ptp(world.sea.height(GRID))


def test_a_scene_gives_its_lines_and_events(tmp_path):
    (path := tmp_path / "scene.toml").write_text(SCENE)
    world = World.load(path)
    assert world.lines[0].length == 3 and world.lines[0].to == (0, 12, 0)
    run = world.run(3, every=30)
    # A weight that is put on suddenly pulls twice as hard at first.
    assert run.tension.shape == (7, 1) and 1.6 < run.tension.max() / (240 * GRAVITY) < 2
    assert world.tension.mean == pytest.approx([240 * GRAVITY], rel=0.01)
    assert world.height((90, 0)) == pytest.approx(2, abs=0.01)
    with pytest.warns(UserWarning, match="use World.load"):
        Sea.load(path).simulate(duration=0)
    assert Sea.load(path, physics=1).simulate(duration=1).heave[-1] < 5
    world.remove_line(0)
    assert not world.lines


def test_a_host_gives_poses_and_gets_loads():
    world = World(STILL)
    crate = world.add(CRATE, id=7)
    world.set(crate, position=(0, -5, 0))
    assert world.step_for_host().pressure_force[0, 1] == pytest.approx(0.6 * 1025 * GRAVITY)
    assert world.state.heave == [-5] and world.time == 1 / 60 and world.add(CRATE) == 8
    world.remove(crate)
    assert world.ids == [8]


def test_a_trajectorys_picture_has_its_wake():
    world = passing()
    world.add_line(Line(body=0, to=(0, -5, 6), stiffness=1e4))
    run = pickle.loads(pickle.dumps(world.run(8, every=4)))
    eye = np.array([-15, 25, 0.1])
    drawn = run.render(8, show="position", size=(96, 64), eye=eye, target=(-15, 0, 0)) + eye
    drawn = drawn[np.isfinite(drawn[..., 0]) & (drawn[..., 0] < world.state.position[1, 0] - 15)]
    assert np.corrcoef(drawn[:, 1], world.height(drawn[:, ::2]))[0, 1] > 0.9


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: World("ocean"), TypeError, "World.load reads scenes"),
        (lambda _: World(STILL, step=0), ValueError, "step must be"),
        (lambda it: it.add(CRATE, id=0), ValueError, "id is taken"),
        (lambda it: it.add(CRATE, lag=-1), ValueError, "lag must be from 0"),
        (lambda it: it.add(CRATE, throttle=[0, 1]), ValueError, "throttle must be one body's"),
        (lambda it: it.add(CRATE, speed=3), TypeError, "unexpected argument 'speed'"),
        (lambda it: it.set(9, rudder=0), ValueError, "body must be the id of one"),
        (lambda it: it.set(0, velocity=(np.nan, 0, 0)), ValueError, "velocity must be"),
        (lambda it: it.remove(-1), ValueError, "body must be from 0"),
        (lambda it: it.add_line(Line(body=9, stiffness=1)), ValueError, "body must be the id"),
        (lambda it: it.add_line(Line(body=0, stiffness=1, to=3)), TypeError, "to must be three"),
        (lambda it: it.add_line("rope"), TypeError, "line takes trochoid.Line"),
        (lambda it: it.remove_line(0), ValueError, "line must be the id"),
        (lambda it: it.disturb(Splash((0, 0), 99)), ValueError, "radius must be from"),
        (lambda it: it.disturb(b"TEVT"), ValueError, "bytes"),
        (lambda it: it.disturb("splash"), TypeError, "event must be"),
        (lambda it: it.restore(it.to_bytes()[:-1]), ValueError, "bytes"),
        (lambda it: it.run(-1), ValueError, "duration must be"),
    ],
)
def test_bad_input_is_refused_by_name_and_changes_nothing(call, error, words):
    world = passing()
    before = world.hash
    with pytest.raises(error, match=words):
        call(world)
    assert world.hash == before
