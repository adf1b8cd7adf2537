"""Controllers, schedules, locks, what a run records, and the IMU."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trochoid
from trochoid import GRAVITY, Hull, Sea, SeaBatch, World

CALM = Sea(physics=2)
ROUGH = Sea.jonswap(1.5, 5, direction=50, physics=2)


@pytest.fixture(scope="module")
def boat():
    return Hull.model("boat")


def steer(time, state):
    return {"rudder": np.clip((40 - state.heading) / 30 - 0.01 * time, -1, 1)}


def test_a_controller_gives_the_bits_of_a_batch_stepped_by_hand(boat):
    run = ROUGH.simulate(boat, duration=4, throttle=[0.5, 1], controller=steer, every=3)
    batch = SeaBatch([ROUGH] * 2, boat)
    for step in range(240):
        load = batch.step(throttle=[0.5, 1], **steer(step * (1 / 60), batch.state))
    assert run.position[-1].tobytes() == batch.state.position.tobytes()
    assert run.loads.force[-1].tobytes() == load.force.tobytes()
    assert (
        run.imu((1, 1, 0)).acceleration[-1] == batch.kinematics.imu((1, 1, 0)).acceleration
    ).all()
    assert run.heading[-1, 1] > 5


def test_a_schedule_changes_an_action_on_the_step_that_it_names(boat):
    plan = {"time": [0.5, 1.0, 2.5], "throttle": [1, -0.5, 0.25]}
    run, batch = ROUGH.simulate(boat, duration=3, schedule=plan), SeaBatch([ROUGH], boat)
    for steps, throttle in (30, 0), (30, 1), (90, -0.5), (30, 0.25):
        batch.step(steps, throttle=throttle)
    assert run.position[-1].tobytes() == batch.state.position.tobytes()
    table = ROUGH.simulate(boat, duration=3, schedule=pd.DataFrame(plan))
    assert table.position.tobytes() == run.position.tobytes()


def test_a_world_takes_both_and_records_its_lines(boat):
    world = World(CALM)
    world.add(boat, position=(0, 0), id=4, wake=False)
    world.add_line(trochoid.Line(body=4, to=(-20, 0, 0), stiffness=2e3, damping=2e3))
    seen = []
    plan = {"time": [1], "force": [(500, 0, 0)]}
    run = world.run(30, every=60, schedule=plan, controller=lambda time, _: seen.append(time))
    assert seen == pytest.approx(np.arange(1800) / 60)
    assert run.tension[1, 0] < 20 and run.tension[-1, 0] == pytest.approx(500, rel=0.03)
    assert run.to_pandas().loc[(30, 0), "tension_0"] == run.to_xarray().tension[-1, 0]


def test_recorded_loads_and_accelerations_obey_newtons_law(boat):
    run = ROUGH.simulate(boat, duration=5, throttle=1)
    expected = run.loads.force / boat.mass - [0, GRAVITY, 0]
    assert np.abs(run.acceleration).max() > 1
    assert run.acceleration == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    "lock", [("roll",), ("pitch",), ("yaw", "heave"), ("heave", "roll", "pitch"), ("surge", "sway")]
)
def test_what_is_locked_stays_and_the_rest_moves(lock):
    box, start = Hull.box((4, 1, 2), density=400), trochoid.rotation(heading=20, pitch=2, roll=3)
    run = ROUGH.simulate(box, duration=8, rotation=start, torque=(0, 300, 0), lock=lock)
    x, y, z = run.position.T
    moved = dict(surge=x, sway=z, heave=y, roll=run.roll, pitch=run.pitch, yaw=run.heading)
    for name, values in moved.items():
        assert np.ptp(values) < 1e-8 if name in lock else np.ptp(values) > 0.05, name


def test_a_held_body_feels_buoyancy_alone_and_a_lock_that_bears_nothing_changes_nothing():
    box, everything = Hull.box((4, 1, 2), density=400), trochoid.types.Freedom.__args__
    held = CALM.simulate(box, duration=1, position=(0, -0.3, 0), lock=everything)
    assert held.loads.force[-1] == pytest.approx([0, 1025 * GRAVITY * 8 * 0.8, 0], rel=2e-3, abs=1)
    free, guided = (
        CALM.simulate(box, duration=3, position=(0, 0.3, 0), lock=lock).heave
        for lock in ((), set(everything) - {"heave"})
    )
    assert np.ptp(free) > 0.2 and guided == pytest.approx(free, abs=1e-6)


def test_an_imu_reads_g_at_rest_and_nothing_in_free_fall(boat):
    rest = CALM.simulate(boat, duration=20).imu((2, 1, 0.5))
    assert np.linalg.norm(rest.acceleration[-1]) == pytest.approx(GRAVITY, abs=1e-3)
    assert rest.acceleration[-1, 1] > 0.99 * GRAVITY
    assert rest.angular_velocity[-1] == pytest.approx(0, abs=1e-3)
    falling = CALM.simulate(Hull.box((2, 1, 2), windage=0), duration=1, position=(0, 50, 0))
    assert falling.imu((1, 2, 3)).acceleration == pytest.approx(0, abs=1e-9)


def test_an_imu_agrees_with_differenced_motion(boat):
    step, point = 1 / 240, np.array([2.5, 1.5, 0.7])
    run = ROUGH.simulate(boat, duration=10, step=step, throttle=1, rudder=0.5)
    vector, scalar = run.rotation[:, :3], run.rotation[:, 3:]

    def turned(arm, sign=1):
        return arm + 2 * np.cross(vector, np.cross(vector, arm) + sign * scalar * arm)

    def rate(values):
        return np.gradient(values, step, axis=0)

    force = turned(rate(rate(run.position + turned(point))) + [0, GRAVITY, 0], -1)
    spin = turned(sum(np.cross(turned(axis), rate(turned(axis))) for axis in np.eye(3)) / 2, -1)
    read = run.imu(point)
    for found, expected in (read.acceleration, force), (read.angular_velocity, spin):
        error = (found - expected)[5:-5]
        assert np.sqrt(np.mean(error**2)) < 0.02 * expected[5:-5].std(axis=0).max()


def test_a_run_that_recorded_no_accelerations_has_no_imu(boat):
    run = ROUGH.simulate(boat, duration=0.1)
    names = "position", "rotation", "velocity", "angular_velocity", "time", "sea", "hulls"
    with pytest.raises(ValueError, match="recorded no accelerations"):
        trochoid.Trajectory(**{name: getattr(run, name) for name in names}).imu()


def test_tables_hold_the_run(boat):
    run = ROUGH.simulate(boat, duration=1, throttle=[[0, 1, 0.5]], rudder=[[0], [1]])
    table, data = run.to_pandas(), run.to_xarray()
    assert table.loc[(0.5, 1, 2), "velocity_z"] == run.velocity[30, 1, 2, 2]
    assert data.force.sel(time=0.5, axis="y")[1, 2] == run.loads.force[30, 1, 2, 1]
    assert data["roll"].units == "degree"
    assert ROUGH.simulate(boat, duration=1).to_pandas().index.name == "time"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"controller": 3}, "controller must be a function"),
        ({"controller": lambda *_: 0.5}, "what the controller returns must be a dict"),
        ({"controller": lambda *_: {"rudder": np.nan}}, "rudder must be from -1 to 1"),
        ({"controller": lambda *_: {"rudder": [0, 1]}}, "controller's rudder must fit bodies"),
        ({"controller": lambda *_: {"force": [np.inf] * 3}}, "force must"),
        ({"schedule": {"throttle": [1]}}, "schedule must be a dict or a table that has 'time'"),
        ({"schedule": {"time": [1, 0], "rudder": [0, 1]}}, "times that rise"),
        ({"schedule": {"time": [0, 1], "rudder": [0]}}, "a value for each of its times"),
        ({"lock": "spin"}, "lock must be one of"),
        ({"lock": "roll", "hull": Hull.box((2, 1, 2), physics=1)}, "lock needs physics 2"),
    ],
)
def test_mistakes_are_named(boat, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        CALM.simulate(**{"hull": boat, "duration": 0.1, **options})


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    lock=st.sets(st.sampled_from(trochoid.types.Freedom.__args__), min_size=1),
    angles=st.tuples(*[st.sampled_from([0, 90, -90, 180]) | st.floats(-180, 180)] * 3),
    spin=st.tuples(*[st.floats(-20, 20)] * 3),
    height=st.floats(-5, 5),
    step=st.sampled_from([1e-3, 1 / 60, 0.5]),
)
def test_any_locks_in_any_pose_keep_a_body_finite_and_slow(boat, lock, angles, spin, height, step):
    turn = trochoid.rotation(heading=angles[0], pitch=angles[1], roll=angles[2])
    body = {"position": (0, height, 0), "rotation": turn, "angular_velocity": spin}
    run = ROUGH.simulate(boat, duration=60 * step, step=step, lock=lock, **body)
    assert np.isfinite(run.loads.force).all() and np.isfinite(run.imu().acceleration).all()
    assert abs(run.velocity).max() < 100 and abs(run.angular_velocity).max() < 100
