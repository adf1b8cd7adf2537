// Drives the three.js example in Chromium, and compares its vertices with node's queries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import test from "node:test";
import { chromium } from "playwright-core";
import { Sea } from "trochoid";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

async function serve(context) {
  const server = createServer(async (request, response) => {
    const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
    const file = await readFile(path).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}

const floats = (base64) => new Float32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);

/** How many of a frame's vertices are not the query's at this time, and how many were drawn with every wave. */
function compare(frame, time) {
  const sea = Sea.fromBytes(Uint8Array.from(frame.sea));
  const [vertices, rest, shortestWave] = [frame.vertices, frame.rest, frame.shortestWave].map(floats);
  let [different, whole] = [0, 0];
  shortestWave.forEach((withoutWavesBelow, i) => {
    const at = rest.subarray(3 * i, 3 * i + 3);
    const moved = sea.displacement([frame.origin[0] + at[0], frame.origin[2] + at[2]], time, { withoutWavesBelow });
    // Near the boat a float holds the sum unrounded. Far away it is rounded once, as on the GPU.
    const round = withoutWavesBelow === 0 ? Number : Math.fround;
    different += moved.some((offset, axis) => round(at[axis] + offset) !== vertices[3 * i + axis]);
    whole += withoutWavesBelow === 0;
  });
  return { different, whole, all: shortestWave.length };
}

test("the boat is driven over waves whose vertices are the query's", { timeout: 900_000 }, async (context) => {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$TROCHOID_BROWSER"'], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"],
  });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  page.setDefaultTimeout(0);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript({ path: "capture.js" });
  await page.goto(await serve(context));
  const capture = () => page.evaluate(() => captureFrame());
  const clock = () => page.evaluate(async () => (await import("./main.js")).time);

  const frames = [await capture()];
  await page.keyboard.down("ArrowUp");
  const start = await clock();
  while ((await clock()) < start + 5) await page.waitForTimeout(200);
  frames.push(await capture());
  assert.deepEqual(errors, []);

  for (const frame of frames) {
    assert.deepEqual(compare(frame, frame.time), { different: 0, whole: 11_025, all: 66_049 });
    const [x, y, z] = frame.boat;
    assert(Math.abs(y - Sea.fromBytes(Uint8Array.from(frame.sea)).height([x, z], frame.time)) < 0.6, "the boat floats");
  }
  assert(frames[1].boat[0] > frames[0].boat[0] + 5, "the boat moves ahead");
  assert(compare(frames[1], frames[1].time + 0.001).different > 11_000, "a millisecond's error is noticed");

  await page.setViewportSize({ width: 800, height: 450 });
  await page.screenshot({ path: `${process.env.TROCHOID_CHECKOUT}/target/npm/three.png` });
});
