"""Scenes in links and in files, and edits that must not be lost."""

import math
import tomllib

from playwright.sync_api import expect

from tab import SCENE, SMALL, link

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_file_is_opened_edited_saved_with_its_comments_and_shared(browse):
    tab = browse("WebGL2", SMALL)
    tab.visit(link("format = 1\nsky.cloud_cover = 0"))
    text = f"# Our bay.{SCENE}"
    tab.choose("bay.toml", text.encode())
    tab.wait_for_scene("bay.toml")
    tab.press("c")
    name, saved = tab.download()
    assert name == "bay.toml" and tomllib.loads(saved)["look"] == {
        "tier": "low",
        "style": "cartoon",
    }
    assert saved.replace('look.style = "cartoon"\n', "") == text

    scene = tab.scene()
    assert (scene["look"]["style"], scene["sea"]["spectrum"][0]["height"]) == ("cartoon", 1.5)
    assert "tier" not in scene["look"]
    address = tab.page.evaluate("navigator.clipboard.readText()")
    tab.page.goto("about:blank")
    tab.visit(address)
    assert (tab.scene(), tab.questions) == (scene, [])


def test_a_bad_file_or_link_gives_a_message_as_text_and_the_scene_stays(browse):
    tab = browse("WebGL2", (320, 100))
    tab.visit("#lagoon")
    tab.refused("got #lagoon")
    assert tab.page.title() == "ocean - Trochoid"
    tab.visit(link(SCENE))
    tab.wait_for_scene("shared")
    tab.press("c")
    address, tab.agrees = tab.page.url, True

    for bad, message in [
        (link("format = 1\nsky.haze = 7"), "line 2: sky: haze must be"),
        (link(f'format = 1\n"{MARKUP}" = 1'), MARKUP),
        (link(SCENE)[:-12], "damaged or cut short"),
        ("#scene=!", "damaged or cut short"),
        (link("#" * (64 << 20)), "at most 1 MiB"),
        (link("format = 1\n[[body]]\nmesh = 'boat.glb'"), "together with the files that it names"),
    ]:
        tab.page.evaluate("hash => { location.hash = hash; }", bad)
        tab.refused(message)
    for name, data, message in [
        ("typo.toml", b"format = 2\nsky.hase = 1", 'typo.toml:2: sky: unknown key "hase"'),
        (f"{MARKUP}.toml", b"format = 9", f"{MARKUP}.toml:1: format must be 1 or 2"),
        ("large.toml", b"#" * (2 << 20), "large.toml: the file must be at most 1 MiB"),
        ("photo.toml", b"\xff\xd8", "not valid TOML"),
        ("notes.pdf", b"%PDF", "notes.pdf: a file must be a scene"),
        ("boat.glb", b"glTF", "boat.glb: "),
    ]:
        tab.drop({name: data})
        tab.refused(message)
    assert (tab.page.url, tab.page.title()) == (address, "shared - Trochoid")
    assert tab.scene()["look"]["style"] == "cartoon"


def test_edits_are_asked_about_and_come_back_after_a_reload(browse):
    tab = browse("WebGL2", (540, 260))
    tab.visit(link(SCENE))
    address = tab.page.url
    tab.press("c", "h")
    tab.frames()
    tab.click(100, 163)  # A preset.
    tab.page.evaluate("location.hash = 'Pool'")
    tab.drop({"bay.toml": SCENE.encode()})
    tab.until(lambda: len(tab.questions) == 3)
    for question, name in zip(tab.questions, ["storm", "pool", "bay.toml"], strict=True):
        assert question.startswith(f"Opening {name} discards your unsaved edits")
    assert (tab.page.url, tab.page.title()) == (address, "shared - Trochoid")

    tab.agrees = True
    tab.page.reload()
    tab.wait_until_ready()
    assert tab.questions[3:] == ["beforeunload"]
    assert tab.text("#messages") == "Your unsaved edits are back"
    tab.press("h")
    tab.frames()
    tab.picture("restored")
    assert tab.page.evaluate("sessionStorage.draft").count("cartoon") > 0
    tab.click(100, 163)
    tab.wait_for_scene("storm")
    assert len(tab.questions) == 5 and tab.page.url.endswith("#storm")
    tab.page.go_back()
    tab.wait_for_scene("shared")
    assert tab.scene()["look"]["style"] == "realistic" and len(tab.questions) == 5


def test_a_driven_course_stays_and_its_link_opens_on_the_boat(browse):
    tab = browse("WebGL2", (540, 400))
    tab.visit(link(f"{SCENE}body = [{{ model = 'boat' }}]"))

    def reach():
        x, _, z = tab.scene()["camera"]["target"]
        return math.hypot(x, z)

    tab.press("v", "3")
    tab.page.keyboard.down("w")
    tab.until(lambda: reach() > 15)
    tab.page.keyboard.up("w")
    tab.press("Space", *"," * 40)
    assert reach() < 6
    tab.press("h")
    tab.frames()
    tab.click(85, 102)  # The Waves page,
    tab.click(150, 332)  # and the slider of the waves' height.
    assert tab.scene()["sea"]["spectrum"][0]["height"] != 1.5
    tab.press(*"." * 25)
    assert reach() > 15

    tab.page.reload()
    tab.wait_until_ready()
    tab.picture("shared-boat")
    far = reach()
    tab.press("3")  # The camera goes to the boat.
    assert far > 15 and abs(reach() - far) < 3 and len(tab.scene()["body"]) == 1


def test_a_preset_opens_in_any_letter_case_and_keeps_the_chosen_tier(browse):
    tab = browse("WebGPU", (540, 260), tier="")
    tab.visit(link(SCENE))
    tab.press("v", "h")
    tab.frames()
    tab.click(315, 102)  # The Speed page,
    tab.click(140, 164)  # and the low tier.
    assert tab.page.evaluate("localStorage.tier") == "low"
    tab.page.goto("#STorm")
    tab.wait_for_scene("storm")
    tab.frames()
    tab.picture("tier")
    assert tab.page.evaluate("localStorage.tier") == "low" and tab.questions == []
    assert "tier" not in tab.scene()["look"]
    expect(tab.page.locator("#messages .bad")).to_have_count(0)
