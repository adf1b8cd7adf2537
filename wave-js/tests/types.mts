// tsc checks this file, and nothing runs it. It fails if an error that is expected does not occur.
import { Body, Hull, Sea, shader, shaderPosition } from "trochoid";
import type { Hit, Load, Sample, SeaDesc, Vec2 } from "trochoid";

const desc: SeaDesc = { physics: 2, seed: 7n, spectra: [{ kind: "wind", speed: 9 }] };
const sea = new Sea(desc);
const body = new Body(new Hull({ box: [4, 1, 2], draft: 0.25 }));

export const height: number = sea.height([1, 2], 0);
export const heights: Float64Array = sea.heights(new Float32Array(4), 0, { withoutWavesBelow: 2 });
export const sample: Sample = sea.sample([1, 2], 0);
export const hit: Hit | undefined = sea.castRay([0, 9, 0], [0, -1, 0], 20, 0);
export const load: Load = body.load(sea, 0, 1 / 60);
export const table: Int32Array = sea.table(0);
export const camera: Vec2 = shaderPosition([1, 2]);
export const text: string = shader("glsl", { site: true });
export const hash: bigint = Sea.fromBytes(sea.toBytes()).hash;
body.position = body.velocity;

// @ts-expect-error: a point on the water has two numbers.
sea.height([1, 2, 3], 0);
// @ts-expect-error: the time is required.
sea.height([1, 2]);
// @ts-expect-error: a wind's spectrum has no height.
new Sea({ spectra: [{ kind: "wind", speed: 9, height: 2 }] });
// @ts-expect-error: there is no such key.
new Sea({ waves: [{ wavelength: 9, amplitud: 1 }] });
// @ts-expect-error: a ray may miss.
sea.castRay([0, 9, 0], [0, 1, 0], 20, 0).distance;
// @ts-expect-error: a getter gives a copy.
body.position[1] = 2;
// @ts-expect-error: there is no such dialect.
shader("cg");
