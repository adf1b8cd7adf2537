"""The panel on small screens, its fields, and what the page says when it fails."""

import tomllib

import pytest
from playwright.sync_api import expect

from tab import SCENE, SMALL, difference, link

# The fifth debug view is the water's mask, in which this ball is a black disc.
BALL = f"{SCENE}start = 0\ncamera.eye = [0, 30, 0.01]\nbody = [{{ sphere = 2, density = 100 }}]"


def is_ball_at(picture, x, y):
    return [picture.getpixel((x + dx, y))[0] for dx in (-70, 0, 70)] == [255, 0, 255]


def test_a_phone_keeps_the_water_in_sight_and_a_swipe_scrolls(browse):
    tab = browse("WebGL2", (320, 568), touch=True)
    tab.visit(link(BALL))
    expect(tab.page.locator("#hint")).to_be_visible()
    assert tab.page.evaluate("document.querySelector('header').scrollWidth") == 320
    tab.frames()
    tab.picture("phone-hint")
    tab.tap(48, 538)
    assert "(paused)" in tab.page.locator("canvas").get_attribute("alt")
    expect(tab.page.locator("#hint")).to_be_hidden()

    tab.press(*"vvvvv")
    tab.page.locator("#panel").tap()
    tab.frames(3)
    tab.tap(76, 336)  # The Waves page.
    assert is_ball_at(tab.picture("phone-waves"), 160, 167)

    def swipe_up(x, y):
        page = (20, 370, 300, 550)
        before, scene = tab.picture().crop(page), tab.scene()
        with tab.holding((x, y)):
            for rise in (12, 46, 86):
                tab.fingers("touchMove", [(x + rise // 20, y - rise)])
            tab.pass_time()  # It comes to rest, so the page does not glide on.
        tab.frames()
        assert difference(before, tab.picture().crop(page)) > 3 and tab.scene() == scene

    swipe_up(170, 468)  # From the field of the sea's level.
    tab.touch([(150, 480)], [(162, 481)], [(190, 482)], [(191, 482)])  # Along the waves' height,
    assert tab.scene()["sea"]["spectrum"][0]["height"] > 8
    tab.picture("phone-scrolled")
    swipe_up(150, 480)  # and up from it.


def test_the_view_is_centred_beside_the_panel_and_drawn_smaller_when_frames_are_slow(browse):
    tab = browse("WebGL2", (800, 544), tier="")
    tab.page.add_init_script("""
        window.sizes = new Set();
        const make = WebGL2RenderingContext.prototype.texStorage2D;
        WebGL2RenderingContext.prototype.texStorage2D = function (...args) {
            sizes.add(`${args[3]}x${args[4]}`);
            return make.apply(this, args);
        };
    """)
    tab.visit(link(BALL))
    tab.press("Space", *"vvvvv")
    assert is_ball_at(tab.picture(), 575, 269)
    # Each frame of `until` takes a quarter of a second or more.
    tab.until(lambda: tab.page.evaluate("sizes.has('600x375')"))
    assert is_ball_at(tab.picture("reduced"), 575, 269) and tab.canvas_size() == [800, 500]


@pytest.mark.parametrize(("agent", "command"), [("X11; Linux", "Control"), ("Macintosh", "Meta")])
def test_fields_take_a_paste_and_a_picker_closes_without_a_crate(browse, agent, command):
    tab = browse("WebGL2", (660, 444), user_agent=f"Mozilla/5.0 ({agent})")
    tab.visit(link(SCENE))
    tab.press("Space", "v")
    tab.frames()
    tab.click(100, 338)  # The name to save as.
    tab.page.evaluate("navigator.clipboard.writeText('our bay')")
    tab.press(f"{command}+a")
    tab.press("Control+v")  # The browser under test pastes on this, whatever it is called.
    assert tab.download(f"{command}+s")[0] == "our bay.toml"
    assert tab.page.evaluate("getSelection().toString()") == ""

    tab.click(275, 102)  # The Look page,
    tab.click(157, 340)  # and a colour's picker.
    tab.picture("picker")
    tab.click(600, 300)
    tab.click(215, 340)  # Its hex code.
    tab.press(f"{command}+a", *"1a2B3c")
    tab.click(600, 300)
    saved = tab.download(f"{command}+s")[1]
    assert '"#1a2b3c"' in saved and "body" not in tomllib.loads(saved)
    tab.click(600, 300)
    scene = tab.scene()
    assert len(scene["body"]) == 1

    if command == "Meta":  # A Mac never says that this S was released.
        for key in ["Meta", "s"]:
            tab.page.keyboard.down(key)
        tab.page.keyboard.up("Meta")
        tab.pass_time()
        assert tab.scene()["camera"] == scene["camera"]


def test_a_notice_goes_away_and_does_not_cover_a_problem(browse):
    tab = browse("WebGL2", SMALL)
    tab.visit(link(SCENE))
    tab.press("v")
    tab.drop({"notes.pdf": b""})
    tab.problem("notes.pdf")
    tab.page.locator("#share").click()
    tab.told("The link is copied")
    tab.picture("messages")
    problem, notice = (tab.page.locator(f"#messages .{k}").bounding_box() for k in ("bad", "good"))
    assert notice["y"] >= problem["y"] + problem["height"]
    tab.until(lambda: tab.page.locator("#messages .good").count() == 0)
    tab.refused("notes.pdf")


@pytest.mark.parametrize(
    ("page", "file", "advice"),
    [
        ("index.html", "trochoid.wasm.gzip", "The download failed. Check your connection"),
        ("index.html", "trochoid.js", "A script did not load. Check your connection"),
        ("parity.html", "page.js", "A script did not load. Check your connection"),
    ],
)
def test_a_file_that_does_not_arrive_says_what_to_do(browse, page, file, advice):
    tab = browse("neither")
    tab.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    tab.page.goto(page)
    expect(tab.page.locator("#failure p")).to_contain_text(advice)
    tab.picture(f"no-{file}")
    tab.errors = [error for error in tab.errors if "net::ERR_FAILED" not in error]
    tab.page.get_by_role("button", name="Reload").click()
    expect(tab.page.locator("main")).to_contain_text("offers neither")


LOSE = {
    "WebGL2": "document.querySelector('canvas').getContext('webgl2')"
    ".getExtension('WEBGL_lose_context').loseContext()",
    "WebGPU": "document.querySelector('canvas').getContext('webgpu')"
    ".getConfiguration().device.destroy()",
}


@pytest.mark.parametrize("api", LOSE)
def test_a_lost_gpu_is_opened_again_or_else_the_scene_is_saved(browse, api):
    tab = browse(api, SMALL)
    tab.visit(link(SCENE))
    tab.press("Space", "c")
    water = (0, 130, 320, 220)
    before = tab.picture().crop(water)
    tab.page.evaluate(LOSE[api])
    tab.told("The GPU was lost, and has been opened again")
    tab.wait_until_ready()
    assert difference(before, tab.picture("recovered").crop(water)) < 2
    assert tab.text("#api") == api
    tab.click(160, 180)

    tab.page.evaluate(LOSE[api])
    # No new canvas gets a context.
    tab.page.evaluate("""() => {
        document.querySelector("canvas").getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = () => null;
    }""")
    with tab.page.expect_download() as saved:
        tab.until(lambda: tab.text("#failure p") != "")
    assert "has been downloaded. Reload the page" in tab.text("#failure p")
    scene = tomllib.loads(saved.value.path().read_text())
    assert (scene["look"]["style"], len(scene["body"])) == ("cartoon", 1)
    tab.errors = [error for error in tab.errors if "CONTEXT_LOST" not in error]
