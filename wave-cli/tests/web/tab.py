"""A page of the viewer, driven as a visitor would drive it."""

import base64
import contextlib
import io
import os
import re
import tempfile
import tomllib
import zlib
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

WWW = Path(os.environ["TROCHOID_WWW"])
PICTURES = WWW.with_name("web-pictures")

# In milliseconds. A software GPU can take minutes over its shaders.
PATIENCE = 240_000

# Chromium reports GPU errors as warnings, so every warning but these fails a test.
HARMLESS = re.compile("No available adapters|Failed to create WebGPU Context|GPU stall due to")

# A software GPU is slow, so once a page has loaded it gets frames only when a test gives them.
MANUAL_FRAMES = """
    const next = requestAnimationFrame.bind(window);
    let awake = false;
    window.requestAnimationFrame = (call) => next(function gate(time) {
        if (awake || document.body.dataset.state !== "ready") call(time);
        else next(gate);
    });
    window.giveFrame = async () => {
        awake = true;
        await new Promise(next);
        awake = false;
    };
"""

SMALL = (320, 220)

# Nothing moves in it but the water.
SCENE = """
format = 1
look.tier = "low"
sky.cloud_cover = 0
sea.spectrum = [{ kind = "jonswap", height = 1.5, period = 5, waves = 8 }]
"""


def link(text):
    """What follows the address of the viewer in a link to a scene."""
    return "#scene=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def difference(first, second):
    """The mean difference of two pictures' channels, from 0 to 255."""
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).mean) / 3


def is_picture(picture):
    """Whether there is more below the page's header than a flat colour or darkness."""
    stat = ImageStat.Stat(picture.crop((0, 44, *picture.size)).convert("L"))
    return stat.mean[0] > 30 and stat.stddev[0] > 8


def shows_the_floor(picture):
    """Whether the floor of `pool` shows through its water, in a small window."""
    _, green, _ = ImageStat.Stat(picture.crop((150, 170, 230, 200))).mean
    return green > 90


class Tab:
    def __init__(self, page, api):
        self.page, self.api, self.errors = page, api, []
        # What the page has asked, and whether the next answer is yes.
        self.questions, self.agrees = [], False
        self.protocol = page.context.new_cdp_session(page)
        self.folder = tempfile.TemporaryDirectory()
        page.add_init_script(MANUAL_FRAMES)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", self.on_dialog)
        page.on("console", self.on_console)

    def on_dialog(self, dialog):
        self.questions.append(dialog.message or dialog.type)
        dialog.accept() if self.agrees else dialog.dismiss()

    def on_console(self, message):
        bad = message.type in ("error", "warning") or message.text.startswith("error:")
        if bad and not HARMLESS.search(message.text):
            self.errors.append(message.text)

    def visit(self, address):
        self.page.goto(address)
        self.wait_until_ready()

    def wait_until_ready(self):
        """Waits for the page to load, or for the scene that it has begun to open."""
        body = self.page.locator("body")
        expect(body).to_have_attribute("data-state", re.compile("ready|failed"))
        assert self.text("#failure p") == ""

    def wait_for_scene(self, name):
        expect(self.page).to_have_title(f"{name} - Trochoid")
        self.wait_until_ready()

    def told(self, notice):
        self.until(lambda: notice in self.text("#messages"))

    def problem(self, message):
        """Waits for a problem to be shown as text, and does not count it as an error."""
        self.told(message)
        self.wait_until_ready()
        assert self.page.locator("#messages .bad").is_visible()
        assert self.page.locator("#messages img").count() == 0
        self.errors = [error for error in self.errors if message not in error]

    def refused(self, message):
        """Dismisses it too."""
        self.problem(message)
        self.page.locator("#messages button").dispatch_event("click")
        self.frames(1)
        assert self.page.locator("#messages .bad").count() == 0

    def choose(self, name, data):
        """Opens a file with the Open button."""
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("#open").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def drop(self, files):
        """Drags files from a disk onto the canvas. `files` gives each one's bytes by its name."""
        paths = [Path(self.folder.name, name) for name in files]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            event = {"type": kind, "x": 10, "y": 60, "data": data}
            self.protocol.send("Input.dispatchDragEvent", event)

    def download(self, keys="Control+s"):
        """Saves the scene, and gives the file's name and text."""
        with self.page.expect_download() as saved:
            self.press(keys)
        return saved.value.suggested_filename, saved.value.path().read_text()

    def frames(self, count=2):
        for _ in range(count):
            self.page.evaluate("giveFrame()")

    def pass_time(self):
        """A frame of the greatest length, a quarter of a second."""
        self.page.wait_for_timeout(250)
        self.frames(1)

    def until(self, condition):
        """Gives up after 20 s of the sea's time."""
        for _ in range(80):
            if condition():
                return
            self.pass_time()
        raise AssertionError("it never came true")

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.frames(1)

    def click(self, x, y):
        self.drag((x, y))

    def drag(self, first, *places):
        mouse = self.page.mouse
        mouse.move(*first)
        mouse.down()
        self.frames()
        for place in places:
            mouse.move(*place)
            self.frames(1)
        mouse.up()
        self.frames()

    def tap(self, x, y):
        self.page.touchscreen.tap(x, y)
        self.frames()

    def fingers(self, kind, places):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        self.protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.frames(1)

    def touch(self, first, *steps):
        """Puts fingers down, moves them and lifts them. A step lists each finger's place."""
        with self.holding(*first):
            for places in steps:
                self.fingers("touchMove", places)

    @contextlib.contextmanager
    def holding(self, *places):
        self.fingers("touchStart", places)
        yield
        self.fingers("touchEnd", [])

    def picture(self, name=None):
        """What the window shows. With a name, it is also kept for people to look at."""
        path = name and PICTURES / f"{name}-{self.api}.png"
        return Image.open(io.BytesIO(self.page.screenshot(path=path))).convert("RGB")

    def canvas_size(self):
        return self.page.locator("canvas").evaluate("canvas => [canvas.width, canvas.height]")

    def scene(self):
        """The scene as it is now, read from the link that Share makes."""
        self.page.locator("#share").dispatch_event("click")
        code = self.page.evaluate("location.hash").removeprefix("#scene=")
        return tomllib.loads(zlib.decompress(base64.urlsafe_b64decode(code + "==")).decode())
