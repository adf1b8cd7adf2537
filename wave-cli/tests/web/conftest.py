"""Serves the built pages on loopback, and opens them in Chromium. Run `cargo xtask test web`."""

import functools
import http.server
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tab import PATIENCE, WWW, Tab

# SwiftShader stands in for a GPU. Each browser offers its name's API and any lesser one.
SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
FLAGS = {
    "WebGPU": [
        *SOFTWARE,
        "--enable-unsafe-webgpu",
        "--enable-features=Vulkan",
        "--use-vulkan=swiftshader",
        "--use-webgpu-adapter=swiftshader",
    ],
    "WebGL2": [*SOFTWARE, "--disable-features=WebGPUService"],
    "neither": ["--disable-3d-apis", "--disable-features=WebGPUService"],
}

expect.set_options(timeout=PATIENCE)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def origin():
    handler = functools.partial(QuietHandler, directory=WWW)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def browse(origin):
    """Gives a tab in a new browser, and fails the test if its console has had an error."""
    tabs = []

    def browse(api, size=(720, 440), ratio=1, touch=False, tier="low", **options):
        """`tier` is the one that the visitor has chosen. With "" the viewer picks its own."""
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ["TROCHOID_BROWSER"]),
            # An emulated ratio alone does not change a canvas's size in the device's pixels.
            args=[*FLAGS[api], f"--force-device-scale-factor={ratio}", "--disable-gpu-watchdog"],
        )
        context = browser.new_context(
            base_url=origin,
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=ratio,
            has_touch=touch,
            **options,
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.add_init_script(f"if (origin != 'null') localStorage.tier ??= '{tier}'")
        tabs.append(Tab(context.new_page(), api))
        return tabs[-1]

    with sync_playwright() as playwright:
        yield browse
    assert [error for tab in tabs for error in tab.errors] == []
