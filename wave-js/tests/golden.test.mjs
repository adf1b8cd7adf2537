import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Sea } from "trochoid";
import { recipes, site, weather } from "./recipes.mjs";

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
