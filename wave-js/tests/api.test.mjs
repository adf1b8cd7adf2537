// What the golden hashes do not cover, against closed forms.
import assert from "node:assert/strict";
import test from "node:test";
import { Body, Hull, Sea, shader, shaderPosition } from "trochoid";
import { site, weather } from "./recipes.mjs";

const [GRAVITY, DENSITY] = [9.80665, 1025];
const swell = new Sea({ physics: 2, level: 2, waves: [{ wavelength: 64, amplitude: 1 }] });
const calm = new Sea({ physics: 2 });
const raft = new Hull({ box: [4, 1, 2], draft: 0.25 });

function assertNear(found, expected, bound = 1e-3) {
  const [all, wanted] = [[found].flat(), [expected].flat()];
  assert(all.length === wanted.length && all.every((x, i) => Math.abs(x - wanted[i]) <= bound), `${found} is not ${expected}`);
}

test("one wave is a trochoid", () => {
  assertNear(swell.height([0, 0], 0), 3);
  assertNear(swell.displacement([16, 0], 0), [-1, 0, 0]);
  assertNear(swell.sampleRest([16, 0], 0).position, [15, 2, 0]);
  assertNear(swell.sample([15, 0], 0).rest, [16, 0]);
  assertNear(swell.height([0, 0], 0, { withoutWavesBelow: 70 }), 2);
  const { waves, significantHeight, peakPeriod, amplitudeSum } = swell.summary(0);
  assertNear([waves, significantHeight, peakPeriod, amplitudeSum], [1, Math.sqrt(8), Math.sqrt((2 * Math.PI * 64) / GRAVITY), 1]);
  assert.deepEqual([swell.level, swell.physics, new Sea({}).physics], [2, 2, 1]);
});

test("a ray hits the crest below it, and misses upward", () => {
  const hit = swell.castRay([0, 10, 0], [0, -1, 0], 100, 0);
  assertNear([hit.distance, hit.sample.position[1]], [7, 3]);
  assert.equal(swell.castRay([0, 10, 0], [0, 1, 0], 100, 0), undefined);
});

test("a batch of any kind of array gives the bits of single queries", () => {
  const [sea, points] = [weather(), [[1, 2], [-30, 4], [500, -6]]];
  for (const flat of [points.flat(), Float32Array.from(points.flat()), Int16Array.from(points.flat())]) {
    assert.deepEqual([...sea.heights(flat, 12)], points.map((point) => sea.height(point, 12)));
    assert.deepEqual([...sea.displacements(flat, 12)], points.flatMap((point) => sea.displacement(point, 12)));
  }
  assert.equal(sea.heights([], 0).length, 0);
});

test("forgetting keeps later bits and refuses earlier times", () => {
  const sea = weather();
  sea.forgetBefore(30);
  assert.equal(sea.height([1, 2], 40), weather().height([1, 2], 40));
  assert.throws(() => sea.height([1, 2], 0), RangeError);
});

test("a box has Archimedes' mass and load, and settles at its draft", () => {
  assertNear([raft.mass, raft.volume], [2 * DENSITY, 8]);
  assertNear(raft.inertiaTensor[4], (raft.mass * (16 + 4)) / 12);
  const body = new Body(raft);
  for (let frame = 0; frame < 1200; frame++) body.step(calm, frame / 60, 1 / 60);
  assertNear(body.position, [0, 0.25, 0]);
  const load = body.load(calm, 20, 1 / 60, 4);
  assertNear(load.force, [0, raft.mass * GRAVITY, 0], 5);
  assertNear([load.displacedVolume, load.wettedArea], [2, 8 + 12 * 0.25], 0.01);
});

test("round hulls have their volumes, and a heavy one warns", () => {
  const [ball, log] = [{ sphere: 1 }, { capsule: { radius: 1, length: 5 } }].map((shape) => new Hull({ ...shape, density: 2000 }));
  assertNear([ball.volume, log.volume], [(4 / 3) * Math.PI, (4 / 3 + 3) * Math.PI]);
  assert.match(ball.warnings.join(), /sink/);
  assert.deepEqual(raft.warnings, []);
});

test("a force accelerates a body in the air", () => {
  const body = new Body(raft);
  body.position = [0, 50, 0];
  body.force = [raft.mass, 0, 0];
  body.step(calm, 0, 0.01);
  assertNear(body.velocity, [0.01, -0.01 * GRAVITY, 0], 1e-9);
});

test("a body's properties are all its state, also through JSON", () => {
  const stateOf = ({ position, rotation, velocity, angularVelocity }) => ({ position, rotation, velocity, angularVelocity });
  const advance = (body, from) => {
    for (let frame = from; frame < from + 60; frame++) body.step(swell, frame / 60, 1 / 60);
    return stateOf(body);
  };
  const first = new Body(raft);
  const second = Object.assign(new Body(raft), JSON.parse(JSON.stringify(advance(first, 0))));
  assert.deepEqual(advance(second, 60), advance(first, 60));
});

test("the shader's text follows its options", () => {
  assert.match(shader("glsl"), /ivec3 trochoid_displacement\(ivec2 rest\)/);
  assert.match(shader("wgsl", { site: true }), /fn trochoid_site_vertex/);
  assert.doesNotMatch(shader("wgsl", {}), /fn trochoid_site_vertex/);
  assert.doesNotMatch(shader("hlsl", { part: "functions" }), /^struct /m);
  assert.match(shader("hlsl", { up: "z", handedness: "left", unit: 0.01 }), /Z up, left-handed, in units of 0.01 m/);
});

test("the shader's integers have the manual's sizes and units", () => {
  assert.deepEqual(shaderPosition([16, -0.5]), [65536, -2048]);
  assert.equal(swell.table(0).length, 2 * 1024 * 4);
  assert.notDeepEqual(swell.table(0), swell.table(1));
  assert.deepEqual([swell.texels().length, ...swell.basinLevels(0)], [0, 2]);

  const coast = site();
  assert(coast.texels().length >= 4 * 150 * 150);
  assertNear([...coast.basinLevels(0)], [0, 4.5, 0], 0.01);
  assert.notDeepEqual(coast.table(0, { basin: 1 }), coast.table(0));
  assert.equal(coast.shaderPlace([1, 0], 0)[0] - coast.shaderPlace([0, 0], 0)[0], 4096);
});

test("a flow map carries the water", () => {
  const flow = { size: [2, 2], origin: [0, 0], extent: [40, 40], velocity: [2, 0, 2, 0, 2, 0, 2, 0], level: 5, depth: 1 };
  const { current, level } = new Sea({ physics: 2, site: { cell: 1, rivers: [{ flow }] } }).sample([20, 20], 0);
  assertNear([...current, level], [2, 0, 5], 0.01);
});

test("waves break on a coast, and the tide moves its waterline", () => {
  const bed = { size: [2, 2], heights: [-15, 5, -15, 5], origin: [-300, -6], extent: [400, 12], edge: "extend" };
  const site = { bed, cell: 2 };
  const beach = new Sea({ physics: 2, waves: [{ period: 9, amplitude: 0.5 }], site });
  const [deep, shallow] = [-200, -15].map((x) => beach.breaker([x, 0], 0));
  assert.ok(deep.broken === 0 && shallow.broken > 0.9 && shallow.direction[0] > 0.99);
  const flood = new Sea({ physics: 2, tide: { height: 1 }, site });
  assert.deepEqual([19.5, 20.5].map((x) => flood.sample([x, 0], 0).wet), [true, false]);
});
