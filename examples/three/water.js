// A grid that follows the boat. Trochoid's shader text moves its vertices, and gives each pixel its normal.
import * as THREE from "three";
import { shader, shaderPosition } from "trochoid";
import { skyShader } from "./sky.js";

// Cells are CELL metres wide for FINE cells from the centre, and then grow for COARSE more.
const [CELL, FINE, COARSE, GROWTH] = [0.25, 48, 80, 1.1];

const library = `${shader("glsl")}
uniform highp isampler2D table;
uniform ivec2 origin;   // of the grid, in the library's integers
ivec4 trochoid_row(int block, int row) { return texelFetch(table, ivec2(row, block), 0); }`;

const vertexShader = `${library}
in float shortestWave;
out vec2 rest;
out vec3 moved;
out vec3 toEye;

void main() {
  rest = position.xz;
  moved = position + trochoid_vertex(origin, rest, trochoid_cutoff(shortestWave, 1.0)).offset;
  vec4 seen = modelViewMatrix * vec4(moved, 1.0);
  toEye = -seen.xyz * mat3(viewMatrix);
  gl_Position = projectionMatrix * seen;
}`;

const fragmentShader = `${library}${skyShader}
in vec2 rest;
in vec3 moved;
in vec3 toEye;

const vec3 DEEP = vec3(0.004, 0.035, 0.075);
const vec3 SCATTERED = vec3(0.01, 0.13, 0.14);

void main() {
  // Waves under two pixels long would only flicker.
  float pixel = sqrt(length(dFdx(rest)) * length(dFdy(rest)));
  TrochoidVertex water = trochoid_vertex(origin, rest, trochoid_cutoff(pixel, 2.0));
  vec3 normal = normalize(water.normal), view = normalize(toEye);
  vec3 mirrored = reflect(-view, normal);
  mirrored.y = abs(mirrored.y);

  // Schlick's Fresnel term. Far water is rough with the waves left out, so it reflects less, and from higher up.
  float roughness = 0.25 * smoothstep(0.0, 1.5, pixel);
  float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, view) + roughness * 0.6, 0.0, 1.0), 5.0);
  vec3 reflected = sky(normalize(mirrored + vec3(0.0, roughness, 0.0))) + 25.0 * pow(max(dot(mirrored, SUN), 0.0), 600.0);
  vec3 body = mix(DEEP, SCATTERED, smoothstep(-0.6, 1.6, moved.y + water.crest));
  float haze = 1.0 - exp(-length(toEye) / 2500.0);
  gl_FragColor = vec4(mix(mix(body, reflected, fresnel), sky(vec3(-view.x, 0.0, -view.z)), haze), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

function grid() {
  const half = FINE + COARSE;
  // Widths are whole cells, so every vertex rests on a point that the library's integers hold.
  const width = (ring) => CELL * Math.round(GROWTH ** Math.max(ring - FINE, 0));
  const reach = [0];
  for (let ring = 1; ring <= half; ring++) reach.push(reach.at(-1) + width(ring));

  const geometry = new THREE.PlaneGeometry(2 * half, 2 * half, 2 * half, 2 * half).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const shortestWave = new THREE.Float32BufferAttribute(position.count, 1);
  for (let i = 0; i < position.count; i++) {
    const [column, row] = [position.getX(i), position.getZ(i)].map(Math.round);
    const [x, z] = [column, row].map((line) => Math.sign(line) * reach[Math.abs(line)]);
    position.setXYZ(i, x, 0, z);
    // Coarse cells leave out the waves that they cannot show. Fine cells keep all that the boat feels.
    shortestWave.setX(i, 2 * (width(Math.max(Math.abs(column), Math.abs(row))) - CELL));
  }
  return geometry.setAttribute("shortestWave", shortestWave);
}

export class Water extends THREE.Mesh {
  constructor(sea) {
    const table = new THREE.DataTexture(sea.table(0), 1024, 2, THREE.RGBAIntegerFormat, THREE.IntType);
    const uniforms = { table: { value: table }, origin: { value: [0, 0] } };
    super(grid(), new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader }));
    this.sea = sea;
    this.frustumCulled = false;
  }

  update(time, centre) {
    const [x, z] = [centre.x, centre.z].map((along) => CELL * Math.round(along / CELL));
    this.position.set(x, this.sea.level, z);
    const { table, origin } = this.material.uniforms;
    origin.value = shaderPosition([x, z]);
    table.value.image.data = this.sea.table(time);
    table.value.needsUpdate = true;
  }
}
