import init from "./bindings.js";

await init();

export { Body, Hull, Sea, shader, shaderPosition } from "./bindings.js";
