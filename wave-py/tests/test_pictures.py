"""Rendering, shader text and plots."""

import dataclasses
import io
import os
import pickle
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import trochoid
from trochoid import Hull, Sea

SMALL = {"size": (96, 54), "tier": "low", "progress": False}


def test_the_drawn_water_is_the_water_that_is_sampled():
    sea = Sea(trochoid.Wave(40, 1, direction=30), level=5)
    view = {"eye": (1000, 12, 20), "target": (1000, 5, -20), **SMALL}
    position, normal, mask = (
        sea.render(3, show=s, **view) for s in ("position", "normals", "mask")
    )
    assert mask.shape == (54, 96) and mask[-1].all() and not mask[0].any()
    assert np.array_equal(np.isnan(position[..., 0]), ~mask)
    assert np.array_equal(np.isnan(normal[..., 0]), ~mask)
    near = position[-20:] + view["eye"]
    found = sea.sample(near[..., ::2], 3)
    assert near[..., 1] == pytest.approx(found.height, abs=0.03)
    assert np.mean((normal[-20:] * found.normal).sum(axis=-1)) > 0.97


def test_a_file_holds_the_frames_of_the_array(sea, tmp_path):
    frames = sea.render([2, 2.5], **SMALL)
    assert frames.shape == (2, 54, 96, 3) and frames.dtype == np.uint8
    assert abs(frames[1].astype(int) - frames[0]).mean() > 1
    picture = sea.render_to(tmp_path / "clip.png", 2, duration=1, fps=2, **SMALL)
    with Image.open(picture) as clip:
        clip.seek(1)
        assert clip.n_frames == 2 and np.array_equal(np.asarray(clip), frames[1])
    assert picture._repr_html_().startswith('<img src="data:image/png;base64,iVBOR')
    night = sea.render(2, settings={"sky": {"sun_azimuth": 10, "sun_elevation": 1}}, **SMALL)
    assert abs(night.astype(int) - frames[0]).mean() > 5


def test_the_camera_follows_a_trajectorys_body(raft, tmp_path):
    hull = Hull(raft.vertices, raft.faces)
    run = Sea().simulate(hull, duration=2, position=(500, 0), force=(3e4, 0, 0))
    assert run.position[-1, 0] > 503
    masks = run.render([0, 1.99], show="mask", **SMALL)
    assert not masks[:, 26, 48].any() and masks[:, -1].all()
    with Image.open(run.render_to(tmp_path / "run.gif", fps=1.5, **SMALL)) as clip:
        assert clip.n_frames == 3


def test_a_preset_shows_itself_in_jupyter():
    with Image.open(io.BytesIO(Sea.load("ocean")._repr_png_())) as picture:
        red, _, blue = np.asarray(picture)[-100:].mean(axis=(0, 1))
    assert blue > red


def test_with_no_gpu_only_drawing_fails():
    code = """
import trochoid
sea = trochoid.Sea(trochoid.Wave(50, 1))
print(round(sea.height((0, 0)), 3), trochoid.adapters(), sea._repr_png_())
try:
    sea.render()
except trochoid.GpuError as error:
    print(error)
"""
    absent = {**os.environ, "WGPU_BACKEND": "dx12" if sys.platform != "win32" else "metal"}
    said = subprocess.check_output([sys.executable, "-c", code], env=absent, text=True)
    assert said.startswith("1.0 [] None\nno GPU adapter")


def test_shader_text_follows_its_options():
    assert "fn trochoid_height(" in trochoid.shader()
    assert "trochoid_site_height" not in trochoid.shader("glsl")
    assert "trochoid_site_height" in trochoid.shader("glsl", site=True)
    assert trochoid.shader("hlsl", up="z", handedness="left", unit=0.01) != trochoid.shader("hlsl")
    types, functions = (trochoid.shader("hlsl", part=part) for part in ("types", "functions"))
    assert "struct TrochoidVertex" in types and "trochoid_vertex(" not in types
    assert "trochoid_vertex(" in functions and "\nstruct " not in functions


def test_plots_show_the_data(sea, raft):
    frequency, density = sea.plot_spectrum().lines[0].get_data()
    assert 1 / frequency[density.argmax()] == pytest.approx(9, rel=0.02)
    assert Sea(trochoid.Wave(50, 1)).plot_spectrum().get_ylabel() == "Amplitude (m)"
    drawn = sea.plot_surface(2, width=100, centre=(10, 0)).images[0].get_array()
    assert drawn[0, -1] == sea.height((60, -50), 2)
    run = sea.simulate(raft, duration=2)
    assert np.array_equal(run.plot().axes[1].lines[0].get_ydata(), run.roll)
    plt.close("all")


def test_simulating_up_to_a_late_frame_reports_progress_and_can_be_interrupted(tmp_path):
    """A day of fifty boats would take many minutes."""
    scene = tmp_path / "a.toml"
    scene.write_text("format = 1\nstart = 0\n" + "[[body]]\nmodel = 'boat'\n" * 50)
    shares = []

    def interrupt(share):
        shares.append(share)
        if len(shares) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Sea.load(scene).render(86_000, **{**SMALL, "progress": interrupt})
    assert 0 < shares[0] < shares[1] < shares[2] < 0.5

    shares.clear()
    scene.write_text("format = 1\n[[body]]\nsphere = 1\n")
    Sea.load(scene).render([0, 5], show="mask", **{**SMALL, "progress": shares.append})
    assert shares == sorted(shares) and 0 < shares[-2] < shares[-1] == 1


def test_a_lost_gpu_fails_one_call_and_the_next_opens_another(sea, points):
    def lose(_fraction=None):
        trochoid._gpu.device().destroy()

    picture = sea.render(1, show="mask", **SMALL)
    with pytest.raises(trochoid.GpuError, match="device was lost"):
        sea.render([1, 2], show="mask", **{**SMALL, "progress": lose})
    assert np.array_equal(sea.render(1, show="mask", **SMALL), picture)
    for _ in range(2):
        assert np.array_equal(sea.height(points, engine="gpu"), sea.height(points))
        lose()


def test_a_hull_of_arrays_is_drawn_as_its_obj_file_is(sea, tmp_path):
    """And so is one whose file has gone, and one that has been pickled."""
    shape, path = Hull.capsule(1, 5, triangles=200), tmp_path / "hull.obj"
    lines = ["v {} {} {}".format(*vertex) for vertex in shape.vertices.tolist()]
    path.write_text("\n".join(lines + ["f {} {} {}".format(*face) for face in shape.faces + 1]))
    loaded, direct = Hull.load(path), Hull(shape.vertices, shape.faces)
    run = sea.simulate(loaded, duration=0)

    def draw(hull):
        return dataclasses.replace(run, hulls=[hull]).render(**SMALL)

    from_file = draw(loaded)
    path.unlink()
    for hull in direct, loaded, pickle.loads(pickle.dumps(direct)):
        assert np.array_equal(draw(hull), from_file)
    assert not np.array_equal(draw(Hull.capsule(1, 5)), from_file)


def test_settings_merge_into_a_loaded_scene_as_if_it_had_them(tmp_path):
    plain, edited = tmp_path / "plain.toml", tmp_path / "edited.toml"
    plain.write_text("format = 1\ncamera.eye = [9, 3, 9]\nsky.sun_azimuth = 40")
    edited.write_text(
        plain.read_text() + "\nsky.sun_elevation = 4\ncamera.target = [0, 1, 0]\ncamera.fov = 70"
    )
    settings = {
        "sky": {"sun_elevation": np.float32(4), "sun_azimuth": None},
        "camera": {"target": np.array([0, 1, 0])},
    }
    merged = Sea.load(plain).render(settings=settings, fov=70, **SMALL)
    assert np.array_equal(merged, Sea.load(edited).render(**SMALL))


def test_settings_take_a_normal_map_and_warn_of_one_that_is_given_as_heights(tmp_path):
    # The normal (2, 1, 2)/3, whose green points to -Z if it points up the image.
    path = tmp_path / "normal.png"
    Image.new("RGB", (4, 4), (212, 170, 212)).save(path)

    def lean(**layer):
        layers = [layer, {"normal_strength": 0}]
        settings = {"look": {"detail": {"gusts": 0, "layer": layers}}}
        flat = Sea(trochoid.Wave(40, 0))
        x, y, z = flat.render(show="normals", settings=settings, **SMALL)[-1, 48]
        return x / y, z / y

    assert lean(normal=path) == pytest.approx((1, -0.5), abs=0.02)
    assert lean(normal=path, green="down") == pytest.approx((1, 0.5), abs=0.02)
    Image.new("RGB", (4, 4), (128, 128, 255)).save(path)
    with pytest.warns(UserWarning, match="looks like a normal map"):
        lean(image=path)


def test_a_kind_of_water_and_a_lamp_replace_the_scenes_own_settings():
    sea = trochoid.Sea.load("ocean")
    view = {"size": (32, 18), "tier": "low", "eye": (200, 9, 0), "target": (200, 0, 1)}
    red, _, blue = sea.render(settings={"look": {"water": "muddy"}}, **view).mean(axis=(0, 1))
    assert red > 1.2 * blue
    lamp = {"position": (200, 6, 0), "colour": "#00ff00", "intensity": 3000}
    night = {"sky": {"sun_elevation": -30, "moon_phase": 0}, "light": [lamp]}
    red, green, _ = sea.render(settings=night, **view).mean(axis=(0, 1))
    assert green > 2 * red + 20
