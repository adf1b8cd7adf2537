// The parity page: a row for each way to sample the sea, and a verdict on them all.

import { copy, fail, find, load, orDefault, progress, setState } from "./page.js";
import { SceneSource, parity } from "./trochoid.js";

const rows = [];
let scene;

const count = (number) => number.toLocaleString("en");
const outcome = (row) => row.error ?? `${count(row.differing)} of ${count(row.bits)}`;

function report(json) {
  const row = JSON.parse(json);
  rows.push(row);
  const line = find("tbody").insertRow();
  line.className = row.differing === 0 ? "good" : row.offered ? "bad" : "absent";
  for (const text of [row.path, row.adapter, outcome(row)]) line.insertCell().textContent = text;
  find("table").hidden = false;
}

function verdict() {
  const differing = rows.reduce((sum, row) => sum + (row.differing ?? 0), 0);
  const headline = `${count(differing)} differing bit${differing === 1 ? "" : "s"}`;
  if (differing > 0) return ["bad", headline, "This machine does not give the reference's bits."];
  if (rows.some((row) => row.offered && row.error)) {
    return ["bad", "Not checked", "A path failed before it had answered."];
  }
  if (!rows.some((row) => row.offered && row.gpu)) {
    return ["absent", "No GPU to check", "This browser offers neither WebGPU nor WebGL2."];
  }
  return ["good", headline, "Your GPU and the CPU give the same water."];
}

function check(source) {
  scene = source.name;
  for (const link of find("#presets").children) {
    link.ariaCurrent = link.textContent === scene ? "true" : null;
  }
  const canvas = () => document.createElement("canvas");
  return parity(source, [canvas(), canvas()], { progress, report });
}

addEventListener("hashchange", () => location.reload());
find("#copy").addEventListener("click", () => {
  const lines = rows.map((row) => `${row.path}; ${row.adapter}; ${outcome(row)}`);
  copy("report", [`Differing bits in ${scene}`, navigator.userAgent, ...lines].join("\n"));
});

try {
  await load();
  for (const name of SceneSource.presets()) {
    const link = Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name });
    find("#presets").append(link);
  }
  await orDefault(check, () => SceneSource.fromLink(location.hash.slice(1)), () => SceneSource.fromLink(""));
  const [className, headline, detail] = verdict();
  find("#verdict strong").textContent = headline;
  find("#verdict span").textContent = detail;
  Object.assign(find("#verdict"), { hidden: false, className });
  find("#progress").hidden = true;
  setState("ready");
} catch (error) {
  fail(error.message);
}
