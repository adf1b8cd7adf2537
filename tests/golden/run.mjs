// Runs the WebAssembly build of `golden` under node: node run.mjs golden.wasm
import { readFileSync } from "node:fs";

const print = (text, length) => console.log(Buffer.from(exports.memory.buffer, text, length).toString());
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } })).instance;
process.exitCode = exports.main(0, 0);
