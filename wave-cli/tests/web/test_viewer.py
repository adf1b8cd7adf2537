"""What the viewer draws, and its controls."""

import math

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from tab import SCENE, SMALL, WWW, difference, is_picture, link, shows_the_floor

on_each_api = pytest.mark.parametrize("api", ["WebGPU", "WebGL2"])

# In a window of the default size: water that neither the panel nor the time bar covers.
WATER = (360, 220, 720, 380)


def test_the_download_is_under_6_mb():
    size = sum(file.stat().st_size for file in WWW.iterdir())
    assert 1e6 < size < 6e6


@on_each_api
def test_the_water_moves_follows_the_controls_and_survives_a_resize(browse, api):
    tab = browse(api)
    tab.visit(link(SCENE))
    assert (tab.text("#api"), tab.canvas_size()) == (api, [720, 396])
    tab.frames()
    first = tab.picture("start").crop(WATER)
    red, _, blue = ImageStat.Stat(first).mean
    assert blue > red + 20
    tab.pass_time()
    assert difference(first, tab.picture().crop(WATER)) > 1

    tab.press("Space")
    paused = tab.picture().crop(WATER)
    tab.pass_time()
    assert difference(paused, tab.picture().crop(WATER)) == 0
    tab.click(85, 102)  # The Waves page,
    tab.click(190, 332)  # and the slider of the waves' height.
    assert tab.scene()["sea"]["spectrum"][0]["height"] > 3
    higher = tab.picture("waves").crop(WATER)
    assert difference(paused, higher) > 3
    tab.click(275, 102)  # The Look page,
    tab.click(255, 164)  # and its second style.
    assert difference(higher, tab.picture("cartoon").crop(WATER)) > 10

    tab.press("h")
    for width, height in [(90, 50), (421, 317)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.frames()
        assert tab.canvas_size() == [width, height - 44]
    assert is_picture(tab.picture("resized"))

    tab.until(lambda: tab.text("#messages") == "")
    with tab.page.expect_download() as saved:
        tab.press("p")
    photograph = Image.open(saved.value.path()).convert("RGB")
    assert difference(photograph, tab.picture().crop((0, 44, 421, 317))) < 0.1


@on_each_api
def test_each_preset_is_drawn_in_both_styles(browse, api):
    tab = browse(api, SMALL, tier="high")
    # SwiftShader's WebGL2 cannot take a coast. Firefox's tests have that.
    coasts = ["island", "pool"] if api == "WebGPU" else []
    for preset in ["", "storm", "lake", "river", *coasts]:
        name = preset or "ocean"
        tab.page.goto(f"#{preset}")
        expect(tab.page).to_have_title(f"{name} - Trochoid")
        tab.wait_until_ready()
        realistic = tab.picture(name)
        tab.press("c")
        cartoon = tab.picture(f"{name}-cartoon")
        assert is_picture(realistic) and is_picture(cartoon), name
        assert difference(realistic, cartoon) > 5, name
        assert name != "pool" or shows_the_floor(realistic)
        tab.press("c")


def test_the_mouse_and_the_keys_move_cameras_crates_and_the_boat(browse):
    tab = browse("WebGL2", SMALL)
    tab.visit(link(SCENE))
    start = tab.scene()["camera"]
    tab.click(160, 140)
    assert [body["model"] for body in tab.scene()["body"]] == ["crate"]

    tab.drag((160, 140), (180, 140), (220, 140))
    turned = tab.scene()["camera"]
    assert turned["target"] == start["target"] and math.dist(turned["eye"], start["eye"]) > 5
    tab.page.mouse.wheel(0, -200)
    tab.until(lambda: reach(tab) < 0.8 * math.dist(start["eye"], start["target"]))

    tab.press("3")
    berth = tab.scene()["camera"]["target"]
    tab.page.keyboard.down("w")
    tab.until(lambda: tab.scene()["camera"]["target"][0] > berth[0] + 5)


def test_fingers_do_the_same_on_a_dense_screen(browse):
    tab = browse("WebGL2", (360, 460), ratio=2, touch=True)
    tab.visit(link(SCENE))
    assert tab.canvas_size() == [720, 832]
    tab.press("v")  # A debug view is far quicker to draw.
    start, far = tab.scene()["camera"], reach(tab)
    tab.tap(180, 230)
    tab.touch([(150, 200)], [(170, 200)], [(210, 200)])
    turned = tab.scene()["camera"]
    assert turned["target"] == start["target"] and math.dist(turned["eye"], start["eye"]) > 5
    tab.touch(*[[(180 - gap, 200), (180 + gap, 200)] for gap in (30, 30, 45, 60)])
    assert reach(tab) < 0.7 * far
    tab.touch(*[[(x, 200), (x + 60, 200)] for x in (100, 100, 130, 160)])
    assert math.dist(tab.scene()["camera"]["target"], start["target"]) > 1

    tab.page.locator("#panel").tap()
    tab.frames()
    tab.tap(285, 422)  # The boat camera.
    tab.picture("phone-panel")
    tab.page.locator("#panel").tap()
    tab.frames()
    scene = tab.scene()
    assert [body["model"] for body in scene["body"]] == ["crate", "boat"]
    berth = scene["camera"]["target"]
    with tab.holding((292, 356)):  # The top of the stick.
        tab.until(lambda: tab.scene()["camera"]["target"][0] > berth[0] + 5)
        tab.picture("phone-stick")


def test_an_edited_site_is_baked_again(browse):
    # From 100 m up and with this field of view, a metre of the river's level is two pixels.
    river = """
        format = 1
        sky.cloud_cover = 0
        camera = { eye = [0, 102, 0.01], target = [0, 2, 0], fov = 53.13 }
        bed = { height = 2.5, extent = [200, 200], size = [101, 101] }
        [[river]]
        point = [
            { position = [-60, 0], width = 10, level = 2 },
            { position = [0, 0], width = 10, level = 2 },
            { position = [60, 0], width = 10, level = 2 },
        ]
    """
    tab = browse("WebGL2", (320, 244))
    tab.visit(link(river))
    tab.press("r", *"vvvvv")  # Handles, and the water's mask.
    tab.frames()  # A handle can be grabbed only once it has been drawn.

    def wet():
        picture = tab.picture()
        return [picture.getpixel((172, y))[0] > 128 for y in (150, 210)]

    assert wet() == [True, False]
    tab.drag((160, 144), (160, 170), (160, 204))
    tab.until(lambda: wet() == [False, True])


def test_progress_shows_and_a_browser_with_no_gpu_gets_a_message(browse):
    tab = browse("neither")
    tab.page.add_init_script("""
        window.steps = [];
        new MutationObserver(() => steps.push(document.querySelector("#step")?.textContent))
            .observe(document, { childList: true, subtree: true });
    """)
    tab.page.goto("./")
    expect(tab.page.locator("#failure")).to_contain_text("needs WebGPU or WebGL2")
    assert tab.page.locator("#failure").is_visible() and tab.page.locator("#share").is_disabled()
    size = (WWW / "trochoid.wasm.gzip").stat().st_size
    assert f"Downloading: {size / 1e6:.1f} MB" in tab.page.evaluate("steps")
    tab.picture("message")


def reach(tab):
    camera = tab.scene()["camera"]
    return math.dist(camera["eye"], camera["target"])
