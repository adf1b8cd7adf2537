"""Scenes in links and in files."""

import tomllib

from playwright.sync_api import expect

from tab import SCENE, SMALL, link

MARKUP = "<img src=x onerror=alert(1)>"


def upload(tab, name, data):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.locator("#open").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_file_is_opened_edited_shared_and_saved(browse):
    tab = browse("WebGL2", SMALL)
    tab.visit(link("format = 1\nsky.cloud_cover = 0"))
    upload(tab, "bay.toml", SCENE.encode())
    expect(tab.page).to_have_title("bay.toml - Trochoid")
    tab.wait_until_ready()
    tab.press("c")
    scene = tab.scene()
    assert (scene["look"]["style"], scene["sea"]["spectrum"][0]["height"]) == ("cartoon", 1.5)
    with tab.page.expect_download() as saved:
        tab.press("Control+s")
    assert saved.value.suggested_filename == "bay.toml"
    assert tomllib.loads(saved.value.path().read_text()) == scene

    address = tab.page.evaluate("navigator.clipboard.readText()")
    tab.page.goto("about:blank")
    tab.visit(address)
    assert tab.scene() == scene


def test_the_panel_opens_a_preset_and_the_browser_goes_back(browse):
    tab = browse("WebGL2", (360, 260))
    tab.visit(link(SCENE))
    tab.page.locator("#panel").click()
    tab.frames()
    tab.click(100, 163)
    expect(tab.page).to_have_title("storm - Trochoid")
    assert tab.page.url.endswith("#storm")
    tab.page.go_back()
    expect(tab.page).to_have_title("shared - Trochoid")


def test_a_bad_scene_gives_a_message_as_text_and_the_default_scene(browse):
    tab = browse("WebGL2", (320, 100))

    def refused(message):
        expect(tab.page.locator("#notice pre")).to_contain_text(message)
        tab.wait_until_ready()
        assert tab.page.title() == "ocean - Trochoid"
        assert tab.page.locator("#notice").is_visible()
        assert tab.page.locator("#notice img").count() == 0

    for address, message in [
        (link("format = 1\nsky.haze = 7"), "line 2: sky: haze must be"),
        (link(f'format = 1\n"{MARKUP}" = 1'), MARKUP),
        (link(SCENE)[:-12], "damaged or cut short"),
        ("#lagoon", "got #lagoon"),
        ("#scene=!", "damaged or cut short"),
        (link("#" * (64 << 20)), "at most 1 MiB"),
        (link("format = 1\n[[body]]\nmesh = 'boat.glb'"), "cannot name other files"),
    ]:
        tab.page.goto(address)
        refused(message)
    for name, data, message in [
        (f"{MARKUP}.toml", b"format = 2", f"{MARKUP}.toml: line 1: format must be 1"),
        ("large.toml", b"#" * (2 << 20), "large.toml: a scene must be at most 1 MiB"),
        ("photo.toml", b"\xff\xd8", "must be UTF-8"),
    ]:
        upload(tab, name, data)
        refused(message)
    assert [body["model"] for body in tab.scene()["body"]][0] == "boat"
