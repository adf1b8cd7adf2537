"""The parity page."""

import pytest
from playwright.sync_api import expect

CPU = ["CPU, simd128"]
WEBGPU = ["WebGPU, compute stage", "WebGPU, vertex stage"]
WEBGL2 = ["WebGL2, vertex stage"]


def rows(tab, kind):
    """The cells of the rows that are `good`, `bad` or `absent`."""
    found = tab.page.locator(f"tr.{kind}").all()
    return [row.locator("td").all_text_contents() for row in found]


@pytest.mark.parametrize(
    ("api", "scene", "paths"),
    [
        ("WebGL2", "", CPU + WEBGL2),
        *[("WebGPU", scene, CPU + WEBGPU + WEBGL2) for scene in ["", "river"]],
        # SwiftShader's WebGL2 cannot take a coast. Firefox's tests have that.
        ("WebGPU", "island", CPU + WEBGPU),
    ],
)
def test_no_bit_differs(browse, api, scene, paths):
    tab = browse(api, (900, 720))
    tab.visit(f"parity.html#{scene}")
    tab.picture(f"parity-{scene or 'ocean'}")
    assert (tab.text("#verdict strong"), rows(tab, "bad")) == ("0 differing bits", [])
    assert [path for path, _, _ in rows(tab, "good")] == paths
    for _, adapter, bits in rows(tab, "good")[1:]:
        assert "swiftshader" in adapter.lower()
        assert int(bits.removeprefix("0 of ").replace(",", "")) > 1e7


def test_a_gpu_with_one_wrong_answer_is_caught(browse):
    tab = browse("WebGPU", (900, 720))
    tab.page.add_init_script("""
        const honest = GPUBuffer.prototype.getMappedRange;
        GPUBuffer.prototype.getMappedRange = function (...range) {
            const bytes = honest.apply(this, range);
            if (this.usage & GPUBufferUsage.MAP_READ) {
                new Int32Array(bytes)[1] ^= 1;
                GPUBuffer.prototype.getMappedRange = honest;
            }
            return bytes;
        };
    """)
    tab.visit("parity.html")
    [(path, _, bits)] = rows(tab, "bad")
    count = int(bits.split()[0])
    assert path == WEBGPU[0] and 1 <= count <= 64
    assert tab.text("#verdict strong").startswith(f"{count} differing bit")
    assert tab.page.locator("#verdict.bad").is_visible()


def test_a_lost_context_is_reported(browse):
    tab = browse("WebGL2")
    tab.page.add_init_script("""
        WebGL2RenderingContext.prototype.drawArraysInstanced = function () {
            this.getExtension("WEBGL_lose_context")?.loseContext();
        };
    """)
    tab.page.goto("parity.html")
    expect(tab.page.locator("#failure p")).to_contain_text("WebGL2 stopped")
    assert not tab.page.locator("#verdict").is_visible()
    tab.errors.clear()


def test_no_gpu_is_no_pass(browse):
    tab = browse("neither")
    tab.visit("parity.html")
    assert tab.text("#verdict strong") == "No GPU to check"
    assert [path for path, _, _ in rows(tab, "absent")] == ["WebGPU", "WebGL2"]
