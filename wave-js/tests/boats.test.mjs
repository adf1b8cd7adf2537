// A user's own numbers, which need physics 2. The golden hashes cover the fittings.
import assert from "node:assert/strict";
import test from "node:test";
import { Body, Hull, Sea } from "trochoid";

/** @param {number} value */
const diagonal = (value) => Array.from({ length: 36 }, (_, index) => (index % 7 ? 0 : value));

test("matrices, a resistance curve and a tensor are used", () => {
  const inertia = [400, 10, 0, 10, 1500, 0, 0, 0, 1300];
  const hull = new Hull({
    box: [4, 1, 2],
    mass: 2050,
    inertia,
    windage: 0,
    addedMassMatrix: diagonal(950),
    dampingMatrix: diagonal(100),
    resistance: [[1, 50], [2, 400]],
  });
  assert.deepEqual(hull.inertiaTensor, inertia);
  const body = new Body(hull);
  [body.position, body.velocity] = [[0, 0.25, 0], [2, 0, 0]];
  body.step(new Sea({ physics: 2 }), 0, 0.001);
  // 400 N of resistance and 200 N of damping slow 3,000 kg.
  assert.ok(Math.abs((2 - body.velocity[0]) / 0.001 - 0.2) < 0.01);
});

test("an impossible inertia is refused, and so is a new key under physics 1", () => {
  assert.throws(() => new Hull({ sphere: 1, density: 500, inertia: [1, 1, 3] }), /inertia is impossible/);
  assert.throws(() => new Hull({ sphere: 1, density: 500, physics: 1, dampingMatrix: diagonal(1) }), /dampingMatrix needs physics 2/);
});
