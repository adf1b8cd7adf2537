// The parity page: a row for each way to sample the sea, and a verdict on them all.

import { copy, fail, find, load, messageOf, progress, setState, showMessages } from "./page.js";
import { SceneSource, parity } from "./trochoid.js";

const rows = [];
let scene;
let messages = [];

/** How long a notice is shown, in milliseconds. */
const NOTICE_TIME = 4000;

const CONTEXT_LOST = "The browser's WebGL2 stopped before it had answered. Reload the page to try again.";

function setMessages(list) {
  messages = list;
  showMessages(list, (index) => setMessages(list.filter((_, other) => other !== index)));
}

function say(message) {
  setMessages([...messages, message]);
  if (message.problem) return;
  setTimeout(() => setMessages(messages.filter((other) => other !== message)), NOTICE_TIME);
}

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
    return ["absent", "No GPU to check", "This browser offers neither WebGPU nor a WebGL2 that can run it."];
  }
  return ["good", headline, "Your GPU and the CPU give the same water."];
}

/** A lost WebGL2 context never answers, so the check would wait for ever. */
function makeCanvas() {
  const canvas = document.createElement("canvas");
  canvas.addEventListener("webglcontextlost", () => fail(CONTEXT_LOST));
  return canvas;
}

function check(source) {
  scene = source.name;
  for (const link of find("#presets").children) {
    link.ariaCurrent = link.textContent === scene ? "true" : null;
  }
  return parity(source, [makeCanvas(), makeCanvas()], { progress, report });
}

addEventListener("hashchange", () => location.reload());
find("#copy").addEventListener("click", async () => {
  const lines = rows.map((row) => `${row.path}; ${row.adapter}; ${outcome(row)}`);
  const text = [`Differing bits in ${scene}`, navigator.userAgent, ...lines].join("\n");
  const copied = await copy(text);
  say(copied ? { title: "The report is copied" } : { title: "Copy this report", problem: text });
});

try {
  await load();
  for (const name of SceneSource.presets()) {
    const link = Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name });
    find("#presets").append(link);
  }
  try {
    await check(SceneSource.fromLink(location.hash.slice(1)));
  } catch (error) {
    say({ title: "That scene cannot be opened, so this is the default one", problem: messageOf(error) });
    await check(SceneSource.fromLink(""));
  }
  const [className, headline, detail] = verdict();
  find("#verdict strong").textContent = headline;
  find("#verdict span").textContent = detail;
  Object.assign(find("#verdict"), { hidden: false, className });
  find("#progress").hidden = true;
  setState("ready");
} catch (error) {
  fail(error.message);
}
