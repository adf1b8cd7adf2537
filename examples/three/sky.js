// A sky and its lights. The water reflects the same function.
import * as THREE from "three";

const SUN = new THREE.Vector3(-0.75, 0.42, -0.35).normalize();

export const skyShader = `
const vec3 SUN = vec3(${SUN.toArray()});

vec3 sky(vec3 direction) {
  float horizon = pow(1.0 - max(direction.y, 0.0), 6.0);
  float glow = pow(max(dot(direction, SUN), 0.0), 12.0);
  return mix(vec3(0.12, 0.3, 0.68), vec3(0.62, 0.75, 0.88), horizon) + glow * vec3(0.5, 0.42, 0.3);
}`;

export class Sky extends THREE.Mesh {
  constructor() {
    // One triangle covers the screen, at the far plane.
    const corners = new THREE.Float32BufferAttribute([-1, -1, 1, 3, -1, 1, -1, 3, 1], 3);
    const material = new THREE.ShaderMaterial({
      vertexShader: `
        out vec3 ray;
        void main() {
          gl_Position = vec4(position, 1.0);
          ray = (inverse(projectionMatrix) * gl_Position).xyz * mat3(viewMatrix);
        }`,
      fragmentShader: `${skyShader}
        in vec3 ray;
        void main() {
          gl_FragColor = vec4(sky(normalize(ray)), 1.0);
          #include <tonemapping_fragment>
          #include <colorspace_fragment>
        }`,
    });
    super(new THREE.BufferGeometry().setAttribute("position", corners), material);
    this.frustumCulled = false;

    const sun = new THREE.DirectionalLight(0xfff2dd, 2.5);
    sun.position.copy(SUN);
    this.add(sun, new THREE.HemisphereLight(0xdfeaff, 0x4a7585, 2.4));
  }
}
