// A motor boat. The geometry that is drawn is also the hull that floats.
import * as THREE from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { Body, Hull } from "trochoid";

/** A box, 6 m long, drawn in to a pointed bow and a V bottom. */
function hullGeometry() {
  const geometry = new THREE.BoxGeometry(1, 1, 2, 16, 3, 4);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [along, up, across] = [position.getX(i) + 0.5, position.getY(i) + 0.5, position.getZ(i)];
    const halfBeam = (1.1 - 1.07 * along ** 4) * (0.8 + 0.2 * up);
    const [bottom, deck] = [-0.45 + 0.22 * Math.abs(across) + 0.3 * along ** 5, 0.55 + 0.4 * along ** 2];
    position.setXYZ(i, along * (5.3 + 0.7 * up) - 3, THREE.MathUtils.lerp(bottom, deck, up), across * halfBeam);
  }
  return geometry;
}

const paint = (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.6 });

function block(size, position, color) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), paint(color));
  mesh.position.set(...position);
  return mesh;
}

export class Boat extends THREE.Group {
  constructor() {
    super();
    const geometry = hullGeometry();
    this.body = new Body(new Hull({
      physics: 2,
      mesh: { vertices: geometry.attributes.position.array, indices: geometry.index.array },
      draft: 0.42,
      centreOfMass: [-0.85, -0.15, 0],
      propellers: [{ position: [-2.8, -0.6, 0], diameter: 0.3, thrust: 3000 }],
      foils: [
        { position: [-3, -0.6, 0], span: 0.5, chord: 0.3, maxAngle: 30 },
        { position: [-1, -0.6, 0], span: 0.5, chord: 1 },
      ],
    }));

    // A box's third face is its top, which is now the deck.
    const faces = [0, 1, 2, 3, 4, 5].map((face) => paint(face === 2 ? 0xc9a26b : 0xc23a26));
    this.add(
      new THREE.Mesh(toCreasedNormals(geometry, 0.6), faces),
      block([1.7, 0.75, 1.3], [-0.3, 0.9, 0], 0xf4f1e8),
      block([1.62, 0.4, 1.22], [-0.3, 1.47, 0], 0x1c3442),
      ...[-1.11, -0.3, 0.51].flatMap((x) => [-0.61, 0.61].map((z) => block([0.08, 0.4, 0.08], [x, 1.47, z], 0xf4f1e8))),
      block([2.1, 0.08, 1.5], [-0.35, 1.71, 0], 0xf4f1e8),
      block([0.05, 0.9, 0.05], [-0.7, 2.2, 0], 0xf4f1e8),
    );
  }

  step(sea, time, seconds) {
    this.body.step(sea, time, seconds);
    this.position.fromArray(this.body.position);
    this.quaternion.fromArray(this.body.rotation);
  }
}
