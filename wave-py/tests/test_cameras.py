"""Calibrated cameras and labelled pictures."""

import itertools
import pickle

import numpy as np
import pytest

import trochoid
from trochoid import Camera, Capture, Hull, Sea, World

LOW = {"tier": "low"}


def pixels_of(points, seen, pose=None):
    local = (points - (pose := seen.pose if pose is None else pose)[:3, 3]) @ pose[:3, :3]
    return (local @ seen.intrinsics.T)[..., :2] / local[..., 2:]


def points_of(seen):
    rows, columns = np.indices(seen.depth.shape)
    rays = np.stack([columns, rows, np.ones_like(rows)], -1) @ np.linalg.inv(seen.intrinsics).T
    depth = np.where(seen.ids == Capture.SKY, 0, seen.depth)
    return (rays * depth[..., None]) @ seen.pose[:3, :3].T + seen.pose[:3, 3]


@pytest.fixture(scope="module")
def labelled():
    """In NED, a rolled camera with odd intrinsics sees boxes in the air, afloat and behind it."""
    world, size = World(Sea.jonswap(0.6, 5, physics=2, axes="ned")), np.array([2, 1.5, 1])
    box = Hull.box(size, axes="ned")
    turn = trochoid.rotation(heading=30, pitch=20, roll=50, axes="ned")
    for position in (9, -2, -3), (10, 2, 0), (-10, 0, -3):
        world.add(box, position=position, rotation=turn)
    tilt = trochoid.rotation(heading=4, pitch=-8, roll=15, axes="ned")
    lens = [[150, 0, 90], [0, 170, 66], [0, 0, 1]]
    camera = Camera((0, 0, -3), tilt, size=(200, 120), intrinsics=lens)
    corners = np.array(list(itertools.product([-0.5, 0.5], repeat=3))) * size
    corners = world.state.position + world.state.to_world(corners[:, None])
    props = {"prop": [{"sphere": 0.5, "position": [9, 4, 1]}]}
    return world, camera.capture(world, settings=props, **LOW), corners


def test_projected_corners_fall_within_a_pixel_of_the_boxes(labelled):
    _, seen, corners = labelled
    pixels = pixels_of(corners[:, :2], seen)
    expected = np.hstack([pixels.min(axis=0), pixels.max(axis=0)])
    # A box is drawn with bevelled edges.
    assert seen.boxes[:2] == pytest.approx(expected, abs=0.3)
    assert seen.visible_boxes[0] == pytest.approx(expected[0], abs=1)
    assert seen.visible_boxes[1, 3] < expected[1, 3] - 3, "the water hides its bottom"
    assert not seen.boxes[2].any() and not seen.visible_boxes[2].any()


def test_depth_and_ids_put_each_pixel_on_what_it_shows(labelled):
    world, seen, _ = labelled
    points = points_of(seen)
    assert set(np.unique(seen.ids)) == {Capture.SCENERY, Capture.WATER, Capture.SKY, 0, 1}
    assert (np.isinf(seen.depth) == (seen.ids == Capture.SKY)).all()
    for body in 0, 1:
        local = world.state.to_body(points[seen.ids == body][:, None] - world.state.position)
        assert abs(local[:, body] / [1, 0.75, 0.5]).max(axis=1) == pytest.approx(1, abs=0.02)
    ball = points[seen.ids == Capture.SCENERY] - [9, 1, -4]
    assert np.linalg.norm(ball, axis=1) == pytest.approx(0.5, abs=0.02)
    near = points[(seen.ids == Capture.WATER) & (seen.depth < 20)]
    assert -near[:, 2] == pytest.approx(world.height(near[:, :2]), abs=0.06)
    rises = points_of(Capture(**{**vars(seen), "depth": np.ones_like(seen.depth), "ids": 0}))
    assert (seen.ids[rises[..., 2] > -2.99] != Capture.SKY).all(), "water reaches the horizon"


def test_a_camera_rides_its_body_and_keeps_its_renderer():
    sea, boat = Sea.jonswap(1.5, 5, direction=90, physics=2), Hull.model("boat")
    run = sea.simulate(boat, duration=3, throttle=1)
    camera = Camera((1.2, 2.2, 0), trochoid.rotation(pitch=-25), body=0, size=(64, 48))
    both = pickle.loads(pickle.dumps(camera)).capture(run, [2, 2.5], **LOW)
    for pose, step in zip(both.pose, (120, 150), strict=True):
        assert pose[:3, 3] == pytest.approx((run.position + run.to_world((1.2, 2.2, 0)))[step])
        assert pose[:3, 0] == pytest.approx(run.to_world((0, 0, 1))[step])
    assert (both.ids[0] == 0).sum() > 50 and (
        (both.ids[0] == 0) != (both.ids[1] == 0)
    ).mean() < 0.01

    first, session = camera.capture(run, 2, **LOW), camera._kept[2]
    second = camera.capture(run, 2.5, **LOW)
    assert camera._kept[2] is session
    assert (np.array([first.colour, second.colour]) == both.colour).all()
    assert (camera.capture(run, 2, **LOW).colour == first.colour).all(), "going back starts afresh"
    assert (run.render(2, camera=camera, **LOW) == first.colour).all()


def test_an_upright_camera_sees_what_render_does():
    sea = Sea.jonswap(1, 5, physics=2, axes="enu")
    seen = Camera((1, 2, 5), trochoid.rotation(heading=90, axes="enu"), size=(64, 48)).capture(sea)
    view = {"eye": (1, 2, 5), "target": (1, 9, 5), "fov": 50, "size": (64, 48)}
    offsets = sea.render(show="position", **view)
    assert (np.isfinite(offsets[..., 0]) == (seen.ids == Capture.WATER)).all()
    near = seen.depth < 100
    assert offsets[near] + [1, 2, 5] == pytest.approx(points_of(seen)[near], abs=0.2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fov": 200}, "fov must be from"),
        ({"fov": 50, "intrinsics": np.eye(3)}, "fov cannot be given with intrinsics"),
        ({"intrinsics": np.ones((3, 3))}, "intrinsics must be"),
        ({"intrinsics": np.diag([np.nan, 9, 1])}, "focal lengths"),
        ({"intrinsics": [[9, 0, 99], [0, 9, 0], [0, 0, 1]]}, "principal point"),
        ({"rotation": (0, 0, 0, 0)}, "rotation must"),
        ({"body": 0}, "body must be below the 0 that are drawn"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        Camera((0, 2, 0), size=(8, 8), **options).capture(Sea(), **LOW)
