// A boat on a sea. The vertex shader and the boat's buoyancy evaluate the same integers.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Sea } from "trochoid";
import { Boat } from "./boat.js";
import { Sky } from "./sky.js";
import { Water } from "./water.js";

const STEP = 1 / 60;

export const sea = new Sea({
  physics: 2,
  seed: 7,
  spectra: [
    { kind: "jonswap", height: 1.3, period: 5.5, direction: 200, choppiness: 1.2, waves: 40 },
    { kind: "jonswap", height: 0.13, period: 1.3, direction: 170, spread: 45, waves: 40 },
  ],
});
export const water = new Water(sea);
export const boat = new Boat();
export let time = 0;

const scene = new THREE.Scene().add(new Sky(), water, boat);
const camera = new THREE.PerspectiveCamera(45, 1, 0.5, 10000);
camera.position.set(8, 3.2, 11);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.prepend(renderer.domElement);

const orbit = new OrbitControls(camera, renderer.domElement);
Object.assign(orbit, { enablePan: false, minDistance: 8, maxDistance: 60, maxPolarAngle: 1.42 });
orbit.target.y = 1;

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const held = new Set();
addEventListener("keydown", (event) => held.add(event.key));
addEventListener("keyup", (event) => held.delete(event.key));
addEventListener("blur", () => held.clear());

let [steps, owed, before] = [0, 0, undefined];
renderer.setAnimationLoop((now) => {
  // Steps are of one length, so the same keys give the same voyage. After a pause, time is dropped.
  owed = Math.min(owed + (now - (before ?? now)) / 1000, 0.5);
  before = now;
  boat.body.throttle = held.has("ArrowUp") - held.has("ArrowDown");
  boat.body.rudder = held.has("ArrowRight") - held.has("ArrowLeft");
  for (; owed >= STEP; owed -= STEP) {
    boat.step(sea, time, STEP);
    time = ++steps * STEP;
  }

  const moved = boat.position.clone().sub(orbit.target).setY(0);
  camera.position.add(moved);
  orbit.target.add(moved);
  orbit.update();
  water.update(time, boat.position);
  renderer.render(scene, camera);
});
