import { readFileSync } from "node:fs";
import { initSync } from "./bindings.js";

initSync({ module: readFileSync(new URL("bindings_bg.wasm", import.meta.url)) });

export { Body, Hull, Sea, shader, shaderPosition } from "./bindings.js";
