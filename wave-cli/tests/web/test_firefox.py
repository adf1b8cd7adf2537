"""Both pages in Firefox, on WebGL2."""

import pytest
from PIL import ImageStat

import firefox
from tab import SMALL, difference, is_picture, shows_the_floor


def pause(tab):
    tab.press(" ")
    tab.until(lambda: "(paused)" in tab.evaluate("document.querySelector('canvas').outerHTML"))


@pytest.mark.parametrize("scene", ["ocean", "island", "river"])
def test_no_bit_differs(origin, tmp_path, scene):
    with firefox.launch(tmp_path, (900, 720)) as tab:
        tab.visit(f"{origin}parity.html#{scene}")
        tab.picture(f"parity-{scene}")
        assert (tab.texts("#verdict strong"), tab.texts("tr.bad")) == (["0 differing bits"], [])
        assert tab.texts("tr.good td:first-child") == ["CPU, simd128", "WebGL2, vertex stage"]
        assert tab.errors == []


def test_the_viewer_draws_and_takes_keys(origin, tmp_path):
    with firefox.launch(tmp_path, (480, 300)) as tab:
        tab.visit(origin)
        assert tab.texts("#api") == ["WebGL2"]
        pause(tab)
        realistic = tab.picture("ocean")
        red, _, blue = ImageStat.Stat(realistic.crop((0, 200, 480, 300))).mean
        assert is_picture(realistic) and blue > red + 20
        tab.press("c")
        tab.until(lambda: difference(realistic, tab.picture("ocean-cartoon")) > 10)
        assert tab.errors == []


@pytest.mark.parametrize("scene", ["island", "pool"])
def test_a_coast_is_drawn_in_both_styles(origin, tmp_path, scene):
    with firefox.launch(tmp_path, SMALL) as tab:
        tab.visit(f"{origin}#{scene}")
        pause(tab)
        realistic = tab.picture(scene)
        assert is_picture(realistic) and (scene != "pool" or shows_the_floor(realistic))
        tab.press("c")
        tab.until(lambda: difference(realistic, tab.picture(f"{scene}-cartoon")) > 5)
        assert is_picture(tab.picture(f"{scene}-cartoon")) and tab.errors == []
