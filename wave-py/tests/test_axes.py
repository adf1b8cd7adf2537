"""ENU and NED give the bits of Y up, swapped and negated."""

import pickle

import numpy as np
import pytest

import trochoid
from trochoid import Hull, Sea, Spectrum, Wave, Wind, World

# From Y up. The sign is that of the second level axis.
FRAMES = {
    "y-up": (np.eye(3), 1),
    "enu": (np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]), -1),
    "ned": (np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]), 1),
}
each = pytest.mark.parametrize("axes", ["enu", "ned"])


def vector(axes, value):
    return np.asarray(value, float) @ FRAMES[axes][0].T


def level(axes, value):
    return np.asarray(value, float) * [1, FRAMES[axes][1]]


def sea_in(axes):
    sign = FRAMES[axes][1]
    return Sea(
        Spectrum.jonswap(1, 6, direction=30 * sign),
        Wave(40, 0.2, direction=-70 * sign),
        wind=Wind(7, 100 * sign),
        current=level(axes, (0.2, 0.3)),
        physics=2,
        axes=axes,
    )


def hull_in(axes):
    motor = trochoid.Thruster(
        vector(axes, (-2, -0.4, 0.2)), 0.3, thrust=900, direction=vector(axes, (1, 0, 0.5))
    )
    return Hull.box(
        abs(vector(axes, (4, 1, 2))),
        mass=3000,
        centre_of_mass=vector(axes, (0.1, -0.2, 0.05)),
        inertia=abs(vector(axes, (1200, 4800, 4000))),
        fittings=[motor],
        axes=axes,
    )


@each
def test_queries_follow(axes, points):
    plain, sea, deep = sea_in("y-up"), pickle.loads(pickle.dumps(sea_in(axes))), (3, -2, 5)
    assert (sea.hash, sea.axes) == (plain.hash, axes) and sea != plain
    found, known = sea.sample(level(axes, points), 3), plain.sample(points, 3)
    for name in "position", "normal", "velocity":
        assert (getattr(found, name) == vector(axes, getattr(known, name))).all()
    assert (found.height == known.height).all() and (found.rest == level(axes, known.rest)).all()
    assert sea.height(tuple(level(axes, (3, 4)))) == plain.height((3, 4))
    assert (sea.displacement(level(axes, (3, 4))) == vector(axes, plain.displacement((3, 4)))).all()
    assert (
        sea.water(vector(axes, deep)).velocity == vector(axes, plain.water(deep).velocity)
    ).all()
    assert sea.in_water(vector(axes, deep)) and not sea.in_water(-vector(axes, deep))
    assert (sea.wind_at(-vector(axes, deep)) == vector(axes, plain.wind_at((-3, 2, -5)))).all()
    assert sea.current() == pytest.approx(level(axes, (0.2, 0.3)), abs=1e-4)
    assert (sea.waves().ky == FRAMES[axes][1] * plain.waves().kz).all()


@each
def test_a_site_follows(axes):
    def built(axes):
        sign = FRAMES[axes][1]
        x, second = np.meshgrid(np.linspace(0, 64, 33), np.sort(sign * np.linspace(10, 42, 17)))
        bed = trochoid.Bed(x / 8 + sign * second / 4 - 9, (0, second[0, 0]), (64, 32))
        lake = trochoid.Lake(7, level(axes, [(50, 20), (62, 20), (62, 30)]))
        river = trochoid.River(level(axes, [(45, 40), (20, 15)]), 4)
        return Sea(axes=axes).with_site(bed, lakes=[lake], rivers=[river])

    assert built(axes).hash == built("y-up").hash


@each
def test_hulls_and_runs_follow(axes):
    def run_in(axes):
        turn = trochoid.rotation(heading=25 * FRAMES[axes][1], roll=4, axes=axes)
        body = {"position": level(axes, (3, 4)), "rotation": turn, "throttle": 1}
        push = {"force": vector(axes, (10, 20, 300))}
        return sea_in(axes).simulate(hull_in(axes), duration=2, controller=lambda *_: push, **body)

    run, plain, hull = run_in(axes), run_in("y-up"), pickle.loads(pickle.dumps(hull_in(axes)))
    for name in "position", "velocity", "angular_velocity", "acceleration":
        assert (getattr(run, name) == vector(axes, getattr(plain, name))).all()
    assert (run.loads.torque == vector(axes, plain.loads.torque)).all()
    assert (run.heave == plain.heave).all()
    imu = run.imu(vector(axes, (1, 2, 3))).acceleration
    assert (imu == vector(axes, plain.imu((1, 2, 3)).acceleration)).all()
    assert hull.inertia.diagonal().tolist() == [1200, 4000, 4800]
    assert hull.bounds.tolist() == [[-2, -1, -0.5], [2, 1, 0.5]]
    both = np.kron(np.eye(2), FRAMES[axes][0])
    added = both @ hull_in("y-up").hydrostatics().added_mass @ both.T
    assert (hull.hydrostatics().added_mass == added).all()

    # Yaw, pitch and roll about Z, Y and X, as in ROS and in Fossen's handbook.
    x, y, z, w = run.rotation.T
    yaw = np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    roll = np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
    angles = np.degrees([yaw, np.arcsin(2 * (w * y - z * x)), roll])
    assert np.array([run.heading, run.pitch, run.roll]) == pytest.approx(angles, abs=1e-9)


@each
def test_worlds_and_batches_follow(axes):
    def built(axes):
        world, hull, place = World(sea_in(axes)), hull_in(axes), level(axes, (3, 4))
        world.add(hull, position=place)
        world.add_line(trochoid.Line(body=0, to=vector(axes, (9, -5, 2)), stiffness=1e3))
        world.disturb(trochoid.GreatWave(place, 1, time=1, direction=40 * FRAMES[axes][1]))
        world.run(0.5)
        batch = trochoid.SeaBatch([world.sea], hull, position=place)
        return world, batch, batch.step(5, torque=vector(axes, (1, 200, 3)))

    (world, batch, load), (plain, plain_batch, plain_load) = built(axes), built("y-up")
    assert world.hash == plain.hash and world.lines[0].to == tuple(vector(axes, (9, -5, 2)))
    assert (world.state.position == vector(axes, plain.state.position)).all()
    assert (load.force == vector(axes, plain_load.force)).all()
    assert batch.height(level(axes, (5, 6))) == plain_batch.height((5, 6))


def test_a_compass_follows():
    assert trochoid.coming_from(270, axes="ned") % 360 == 90
    assert trochoid.coming_from(180, axes="enu") % 360 == 90


def test_mixed_axes_are_refused():
    with pytest.raises(ValueError, match="the hull has axes='ned', so the sea must too"):
        Sea().simulate(hull_in("ned"), duration=1)
    with pytest.raises(ValueError, match="seas must all have the same axes"):
        trochoid.SeaBatch([Sea(), Sea(axes="enu")])
    with pytest.raises(ValueError, match="axes must be one of"):
        Sea(axes="z")
