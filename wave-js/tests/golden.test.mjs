import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Sea } from "trochoid";
import { fnv, recipes, site, weather, trajectories2 } from "./recipes.mjs";

const lines = readFileSync(`${process.env.TROCHOID_CHECKOUT}/tests/golden/hashes.txt`, "utf8").trim().split("\n");
const pinned = Object.fromEntries(lines.map((line) => line.split(" ")).map(([name, digits]) => [name, BigInt(`0x${digits}`)]));

test("every pinned hash has a recipe", () => assert.deepEqual(Object.keys(recipes), Object.keys(pinned)));

for (const [name, hash] of Object.entries(pinned)) {
  test(`node gives the hash ${name}`, () => assert.equal(recipes[name](), hash));
}

test("saved seas load with their hashes", () => {
  assert.equal(Sea.fromBytes(Buffer.from(weather().toBytes())).hash, pinned.saved);
  assert.equal(Sea.fromBytes(site().toBytes()).hash, pinned["saved-site"]);
});

test("node gives the hashes of physics 2's weather", () => {
  const second = readFileSync(`${process.env.TROCHOID_CHECKOUT}/tests/golden/hashes-2.txt`, "utf8");
  const water = { depth: 16, density: 1010 };
  const frequency = [0.08, 0.1, 0.2];
  const moments = [10, 0.9, 12, 0.7, 30, 0.8, 20, 0.5, 100, 0.5, 0, 0.1];
  const buoy = (direction) => ({
    ...water,
    seed: 7,
    waves: [{ period: 9, amplitude: 0.25 }],
    spectra: [{ kind: "table", frequency, density: [1, 4, 0.5], moments, direction }],
  });
  const density = [0.02, 0, 0, 0.05, 0.01, 0, 0, 0.002, 0.001];
  const sea = new Sea({ ...buoy(0), physics: 2, current: [0.5, 1], wind: { speed: 9, direction: 30, gusts: 0.125 } });
  sea.change({ ...water, spectra: [{ kind: "directional", frequency, directions: [0, 120, 240], density }] }, -20, 100);
  sea.change({ ...buoy(1), current: [-1, 0.25], wind: { gusts: 0.25 } }, 4, 12);
  const has = (name, hash) => assert.ok(second.includes(`${name} ${hash.toString(16).padStart(16, "0")}`), name);
  has("saved-2", Sea.fromBytesWithSiteOf(sea.toBytesWithoutSite(), sea).hash);
  has("wind-2", fnv([-30, 0, 12.5, 3e9].flatMap((time) => sea.wind([4e4, 6, -20], time))));
  assert.deepEqual([sea.water([0, -1, 0], 0).density, sea.warnings], [1010, []]);
});

test("node gives the hash of physics 2's bodies", () => {
  const second = readFileSync(`${process.env.TROCHOID_CHECKOUT}/tests/golden/hashes-2.txt`, "utf8");
  assert.ok(second.includes(`trajectories-2 ${trajectories2().toString(16).padStart(16, "0")}`));
});
