"""Doubts about files are Python warnings, at the caller's line."""

import pytest
from PIL import Image

from trochoid import Hull, Sea

TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
TEXTURE = 'texture "gone.png" is left out'
SMALL = {"size": (8, 8), "tier": "low", "progress": False}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.obj").write_text("mtllib a.mtl\nusemtl a\n" + TETRAHEDRON)
    (tmp_path / "a.mtl").write_text("newmtl a\nmap_Kd gone.png")
    return tmp_path


def test_a_height_map_of_8_bits_warns_of_steps(folder):
    Image.new("L", (2, 2)).save(folder / "a.png")
    scene = folder / "a.toml"
    scene.write_text("format = 2\n[bed]\nfile = 'a.png'\nrange = [-51, 0]\nextent = [9, 9]")
    with pytest.warns(UserWarning, match=r"a\.toml:3: .*steps 0\.200 m high") as caught:
        assert Sea.load(scene).sample((0, 0)).depth == pytest.approx(51)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_hull_needs_no_texture_until_it_is_drawn(folder):
    hull = Hull.load(folder / "a.obj", centre_of_mass=(0.25, -1, 0.25))
    assert hull.volume == pytest.approx(1 / 6)
    with pytest.warns(UserWarning, match=TEXTURE) as caught:
        Sea().simulate(hull, duration=0.1).render(0, **SMALL)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_prop_is_drawn_without_its_missing_texture(folder):
    (folder / "a.toml").write_text("format = 2\nprop = [{ mesh = 'a.obj' }]")
    sea = Sea.load(folder / "a.toml")
    with pytest.warns(UserWarning, match=TEXTURE) as caught:
        assert sea.render(**SMALL).shape == (8, 8, 3)
    assert [warning.filename for warning in caught] == [__file__]
