import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Body, Hull, Sea, shader, shaderPosition } from "trochoid";

const sea = new Sea({ physics: 2, waves: [{ wavelength: 64, amplitude: 1 }] });
const box = { box: [4, 1, 2], draft: 0.25 };
const body = new Body(new Hull(box));

const REFUSED = [
  [() => new Sea(), TypeError, "the sea must be an object, got undefined"],
  [() => new Sea({ swell: 9 }), TypeError, 'the sea has no key "swell"; its keys are seed, '],
  [() => new Sea({ waves: [{ wavelength: "9" }] }), TypeError, 'waves[0].wavelength must be a number, got "9"'],
  [() => new Sea({ waves: [{ wavelength: 9, amplitude: -1 }] }), RangeError, "wave 1: amplitude must be from 0 to 50 m, got -1"],
  [() => new Sea({ waves: new Array(1e9) }), RangeError, "waves must have a length of at most 256, got 1000000000"],
  [() => new Sea({ spectra: [{ kind: "swell" }] }), TypeError, 'spectra[0].kind must be one of "jonswap", '],
  [() => new Sea({ seed: 2 ** 53 }), RangeError, "seed must be a whole number"],
  [() => new Sea({ seed: -1n }), RangeError, "seed must be a whole number"],
  [() => new Sea({ physics: 3 }), RangeError, "physics must be 1 or 2, got 3"],
  [() => Sea.fromBytes("ocean"), TypeError, "bytes must be a Uint8Array"],
  [() => Sea.fromBytes(sea.toBytes().slice(1)), RangeError, ""],
  [() => sea.change({ level: 1 }, 0, 1), RangeError, "level must stay the sea's own"],
  [() => sea.height(1, 2, 0), TypeError, "point must be [x, z], got 1"],
  [() => sea.height([1, 2, 3], 0), TypeError, "point must be [x, z], got an array of 3"],
  [() => sea.height([1, 2]), TypeError, "time must be a number, got undefined"],
  [() => sea.height([NaN, 2], 0), RangeError, "point 1: x must be from"],
  [() => sea.height([1, 2], 0, { basin: 1 }), RangeError, "basin must be from 0 to 0, got 1"],
  [() => sea.height([1, 2], 0, { withoutWavesBelow: -1 }), RangeError, "withoutWavesBelow must be from 0"],
  [() => sea.heights([1, 2, 3], 0), RangeError, "points must have a multiple of 2 numbers, got 3"],
  [() => sea.heights([[1, 2], [3, 4]], 0), TypeError, "points[0] must be a number, got an array of 2"],
  [() => sea.heights(new BigInt64Array(8), 0), TypeError, "points[0] must be a number, got bigint"],
  [() => sea.heights(new Int8Array(2 ** 23 + 2), 0), RangeError, "points must have a length of at most 8388608"],
  [() => new Hull({ box: [1, 1, 1] }), TypeError, "exactly one of mass, density and draft"],
  [() => new Hull({ ...box, sphere: 1 }), TypeError, "exactly one of box, sphere, capsule and mesh"],
  [() => new Hull({ ...box, foils: [{ position: [0, 0, 0], span: 1, chord: 1, maxAngle: 91 }] }), RangeError, "maxAngle must be from -90"],
  [() => new Hull({ mass: 1, mesh: { vertices: [0, 0, 0], indices: [0, 0, 0.5] } }), RangeError, "mesh.indices must be whole numbers"],
  [() => new Body(box), Error, "Hull"],
  [() => body.step(box, 0, 0.1), Error, "Sea"],
  [() => body.step(sea, 0, 16), RangeError, "must be from 0.000001 to 1 s, got 16"],
  [() => (body.throttle = 2), RangeError, "throttle must be from -1 to 1, got 2"],
  [() => (body.rotation = [0, 0, 0, 0]), RangeError, "rotation must be a finite quaternion"],
  [() => (body.position[1] = 5), TypeError, ""],
  [() => shader("cg"), TypeError, 'dialect must be one of "wgsl", '],
  [() => shaderPosition([Infinity, 0]), RangeError, "x must be from"],
];

test("bad input is named, and changes nothing", () => {
  const state = () => [sea.hash, body.position, body.rotation, body.controls];
  const before = state();
  for (const [call, Kind, words] of REFUSED) {
    assert.throws(call, (error) => error.constructor === Kind && error.message.includes(words), String(call));
  }
  assert.deepEqual(state(), before);
});

test("an exception in the caller's getter passes through, and the sea still works", () => {
  const target = { get seed() { throw new SyntaxError("mine"); } };
  assert.throws(() => sea.change(target, 0, 1), SyntaxError);
  sea.forgetBefore(-1);
});

// Each has every kind of object that a description may hold. A label names its interface.
const labels = new Map();
const typed = (name, object) => (labels.set(object, name), object);
const grid = { size: [2, 2], origin: [0, 0], extent: [20, 20] };
const fullSea = typed("SeaDesc", {
  physics: 2, seed: 1, level: 0, depth: 30,
  waves: [typed("Wave", { wavelength: 9, amplitude: 0.1 })],
  spectra: [{ kind: "jonswap", height: 1, period: 5, waves: 4 }, { kind: "table", frequency: [0.1, 0.2], density: [1, 1], waves: 4 }],
  site: typed("Site", {
    cell: 2,
    bed: typed("Bed", { ...grid, heights: [-3, 1, -3, 1], edge: "sink" }),
    surf: typed("Surf", { strength: 1 }),
    lakes: [typed("Lake", { level: 2, outline: [[0, 0], [9, 0], [0, 9]] })],
    rivers: [
      typed("River", { points: [typed("RiverPoint", { position: [19, 5], width: 4, level: 3 }), { position: [2, 5], width: 4, level: 2 }] }),
      { flow: typed("FlowMap", { ...grid, velocity: [1, 0, 1, 0, 1, 0, 1, 0], level: 2, depth: 1 }) },
    ],
    noise: typed("Noise", { tile: 10, amplitude: 0.1 }),
  }),
});
const fullHull = typed("HullDesc", {
  mesh: { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] },
  density: 400, centreOfMass: [0.2, 0.2, 0.2], inertia: [5, 5, 5], skinDrag: 1,
  propellers: [typed("Propeller", { position: [0, 0, 0], diameter: 0.1, thrust: 9 })],
  foils: [typed("Foil", { position: [0, 0, 0], span: 0.1, chord: 0.1 })],
});

/** Each object or array within a value, the value included. */
const containers = (value) => (typeof value === "object" ? [value, ...Object.values(value).flatMap(containers)] : []);

function useSea() {
  assert(Number.isFinite(new Sea(fullSea).height([3, 4], 1)));
}

function useHull() {
  const floating = new Body(new Hull(fullHull));
  floating.step(sea, 0, 0.01);
  assert(floating.position.every(Number.isFinite));
}

test("junk in any place of a description is refused or works", () => {
  const junk = [undefined, NaN, -1, 1e300, "1", 1n, [], {}, Symbol(), new DataView(new ArrayBuffer(8))];
  let refused = 0;
  for (const [desc, use] of [[fullSea, useSea], [fullHull, useHull]]) {
    use();
    for (const container of new Set(containers(desc))) {
      for (const [key, good] of Object.entries(container)) {
        for (container[key] of junk) {
          try {
            use();
          } catch (error) {
            assert(error instanceof TypeError || error instanceof RangeError, `${key}: ${error}`);
            refused++;
          }
        }
        container[key] = good;
      }
    }
  }
  assert(refused > 1000);
});

test("the types list the keys that the package reads", () => {
  const types = readFileSync("node_modules/trochoid/index.d.ts", "utf8");
  const declared = (name) => {
    const [, base, members] = types.match(new RegExp(`interface ${name} (?:extends (\\w+) )?{(.*?)^}`, "ms"));
    return [...(base ? declared(base) : []), ...members.match(/(?<=^ {4})\w+/gm)];
  };
  labels.set(fullSea.spectra[0], "SpectrumSettings");
  for (const [object, name] of labels) {
    const own = name === "SpectrumSettings" ? ["kind", "height", "period", "gamma"] : [];
    object.unknown = 1;
    assert.throws(() => [useSea(), useHull()], (error) => {
      assert.deepEqual(new Set(error.message.split("its keys are ")[1].split(", ")), new Set([...own, ...declared(name)]), name);
      return true;
    });
    delete object.unknown;
  }
});
