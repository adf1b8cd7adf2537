// The cases of tests/golden, which tsc also checks against the package's types.
import { Body, Hull, Sea } from "trochoid";

/** FNV-1a over the numbers' bytes. @param {number[]} numbers */
export function fnv(numbers) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new Uint8Array(Float64Array.from(numbers).buffer)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash;
}

/** @param {Sea} sea */
function sampled(sea) {
  const numbers = [];
  for (const [time, x, z, withoutWavesBelow] of [[0, 0, 0, 0], [12.5, -9e6, 3e6, 4], [3e9, 5e4, 1e7, 0]]) {
    for (let n = 1; n <= 100; n++) {
      const [along, across] = [0.7548776662466928, 0.5698402909980533].map((step) => (((step * n) % 1) - 0.5) * 700);
      const { position, normal, velocity, rest, crest, residual } = sea.sample([x + along, z + across], time, { withoutWavesBelow });
      const water = sea.water([position[0], position[1] - 2.5, position[2]], time, { withoutWavesBelow });
      numbers.push(...position, ...normal, ...velocity, ...water.velocity, ...rest, crest, residual, water.pressure);
    }
  }
  return fnv(numbers);
}

/** @param {import("trochoid").SeaDesc} desc */
const seeded = (desc) => new Sea({ physics: 1, seed: 7, ...desc });

export function weather() {
  const sea = seeded({ spectra: [{ kind: "wind", speed: 9, fetch: 4e4 }] });
  sea.change({ spectra: [{ kind: "wind", speed: 20 }] }, 5, 10);
  sea.change({ spectra: [{ kind: "wind", speed: 3 }] }, 11, 10);
  return sea;
}

export function site() {
  const heights = [0, 0.5, 1].flatMap((rise) => [-12, -4, 6, 2].map((height) => height + rise));
  const course = [[260, 0, 4.5], [100, 40, 4], [96, 40, 1], [-80, 0, 0]];
  return seeded({
    spectra: [{ kind: "jonswap", height: 2, period: 8 }],
    site: {
      cell: 4,
      bed: { size: [4, 3], heights, origin: [-300, -300], extent: [600, 600] },
      lakes: [{
        level: 4.5,
        outline: [[150, -280], [290, -280], [290, 200], [150, 200]],
        spectra: [{ kind: "jonswap", height: 0.3, period: 2.5, waves: 20 }],
      }],
      rivers: [{ points: course.map(([x, z, level]) => ({ position: [x, z], width: 40, level, speed: 2 })) }],
      noise: { seed: 3, tile: 40, amplitude: 0.2, velocity: [1, -2] },
    },
  });
}

function launch() {
  const plan = [[-3, -1], [-3, 1], [1, 1.1], [3, 0], [1, -1.1]];
  const deck = plan.flatMap(([x, z]) => [x, 0.6, z]);
  const bottom = plan.flatMap(([x, z]) => [Math.min(x, 0.6 * x), -0.4, 0.75 * z]);
  const sides = plan.flatMap((_, i) => [i, (i + 1) % 5, i + 5, (i + 1) % 5, ((i + 1) % 5) + 5, i + 5]);
  /** @type {import("trochoid").HullDesc} */
  const desc = {
    physics: 1,
    mesh: { vertices: [...deck, ...bottom], indices: [2, 3, 4, 0, 1, 2, 0, 2, 4, 7, 8, 9, 5, 6, 7, 5, 7, 9, ...sides] },
    draft: 0.3,
    propellers: [{ position: [-2.8, -0.6, 0], diameter: 0.3, thrust: 3000 }],
    foils: [{ position: [-3, -0.6, 0], span: 0.5, chord: 0.3, maxAngle: 30 }, { position: [-0.8, -0.6, 0], span: 0.5, chord: 1 }],
  };
  const [x, , z] = new Hull(desc).centreOfMass;
  return new Hull({ ...desc, centreOfMass: [x, -0.1, z] });
}

function trajectories() {
  const sea = seeded({ seed: 11, spectra: [{ kind: "jonswap", height: 8, period: 10, choppiness: 1.4 }] });
  const cube = new Hull({ physics: 1, box: [1, 1, 1], density: 40 });
  const bodies = [launch(), cube, cube].map((hull, number) => {
    const body = new Body(hull);
    body.position = [11 * number, number ? 9 : -0.3 + 0.4, 0];
    body.angularVelocity = [0, 0, number];
    return body;
  });
  bodies[0].throttle = 0.8;
  bodies[0].rudder = 0.3;
  for (let frame = 0; frame < 600; frame++) {
    for (const body of bodies) body.step(sea, frame * (1 / 60), 1 / 60);
  }
  return fnv(bodies.flatMap((body) => [...body.position, ...body.rotation, ...body.velocity, ...body.angularVelocity]));
}

export function trajectories2() {
  const sea = seeded({ seed: 11, spectra: [{ kind: "jonswap", height: 8, period: 10, choppiness: 1.4 }] });
  const punt = new Body(new Hull({
    box: [4, 0.8, 1.6],
    density: 80,
    fittings: [
      { kind: "thruster", position: [-2.2, -0.7, 0], diameter: 0.3, power: 30e3, maxAngle: 20 },
      { kind: "sail", position: [0, 1.5, 0], span: 1.5, chord: 0.5 },
    ],
  }));
  const log = new Body(new Hull({ capsule: { radius: 0.4, length: 3 }, probes: 8, density: 600 }));
  [punt.position, punt.throttle, punt.rudder] = [[0, 2, 0], 0.8, 0.3];
  [log.position, log.angularVelocity] = [[0, 9, 0], [0, 0, 1]];
  for (let frame = 0; frame < 600; frame++) {
    for (const body of [punt, log]) body.step(sea, frame * (1 / 60), 1 / 60);
  }
  return fnv([punt, log].flatMap((body) => [...body.position, ...body.rotation, ...body.velocity, ...body.angularVelocity]));
}

export const recipes = {
  listed: () => sampled(new Sea({
    physics: 1,
    level: 1.5,
    waves: [{ wavelength: 50, amplitude: 1, direction: 30 }, { wavelength: 7, steepness: 0.6, speed: 2, direction: -100, phase: 45 }],
  })),
  jonswap: () => sampled(seeded({ spectra: [{ kind: "jonswap", height: 4, period: 9, waves: 256, choppiness: 3 }] })),
  tma: () => sampled(seeded({ depth: 4, spectra: [{ kind: "tma", height: 1, period: 6 }] })),
  table: () => sampled(seeded({
    spectra: [
      { kind: "table", frequency: [0.06, 0.08, 0.1, 0.15, 0.3], density: Float64Array.of(0.5, 20, 9, 2, 0.1) },
      { kind: "pierson-moskowitz", height: 1, period: 5, direction: 100 },
    ],
  })),
  weather: () => sampled(weather()),
  saved: () => weather().hash,
  trajectories,
  site: () => sampled(site()),
  "saved-site": () => site().hash,
};
