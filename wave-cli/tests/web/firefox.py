"""The system's Firefox, driven through WebDriver BiDi. Playwright drives only its own build."""

import base64
import contextlib
import io
import json
import os
import subprocess
import time

from PIL import Image
from websockets.sync.client import connect

from tab import PATIENCE, PICTURES

PREFERENCES = {
    # Mesa's llvmpipe stands in for a GPU.
    "webgl.force-enabled": True,
    "dom.webgpu.enabled": False,
    # It needs nothing but loopback.
    "network.dns.disabled": True,
}


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def launch(profile, size):
    """Gives a tab. Firefox has WebGL only on a display, so it gets one of its own."""
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    browser = [os.environ["TROCHOID_FIREFOX"], "--profile", profile, "--remote-debugging-port=0"]
    with running(server, stdout=subprocess.PIPE) as display:
        variables = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}"}
        with running(browser, env=variables, stderr=subprocess.PIPE) as firefox:
            address = next(line for line in firefox.stderr if "BiDi listening" in line).split()[-1]
            with connect(
                f"{address}/session", max_size=None, proxy=None, ping_interval=None
            ) as socket:
                yield Firefox(socket, size)


class Firefox:
    def __init__(self, socket, size):
        self.socket, self.calls, self.errors = socket, 0, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]
        viewport = {"width": size[0], "height": size[1]}
        self.call("browsingContext.setViewport", context=self.context, viewport=viewport)

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE / 1000))).get("id") != self.calls:
            entry = reply["params"]
            if entry["level"] == "error" or entry["text"].startswith("error:"):
                self.errors.append(entry["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        target, expression = {"context": self.context}, f"JSON.stringify(({expression}) ?? null)"
        reply = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return json.loads(reply["result"]["value"])

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll('{selector}')].map((e) => e.textContent)"
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not condition():
            assert time.monotonic() < deadline, "it never came true"
            time.sleep(0.5)

    def visit(self, address):
        self.call("browsingContext.navigate", context=self.context, url=address, wait="complete")
        self.until(lambda: self.evaluate("document.body.dataset.state") in ("ready", "failed"))
        assert self.texts("#failure p") == [""]

    def press(self, key):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.call("input.performActions", context=self.context, actions=[keyboard])

    def picture(self, name):
        data = self.call("browsingContext.captureScreenshot", context=self.context)["data"]
        picture = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
        PICTURES.mkdir(exist_ok=True)
        picture.save(PICTURES / f"{name}-Firefox.png")
        return picture
