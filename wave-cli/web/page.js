// What both pages do: load the module, show progress, and report errors.
// Text reaches a page only through textContent.

import init from "./trochoid.js";

export const find = (selector) => document.querySelector(selector);

let failed = false;

function showProgress(what, done) {
  find("#progress").hidden = failed;
  find("#step").textContent = what;
  find("progress").value = done;
}

/** Shows a step, and resolves once it is painted, since the step will block the page. */
export function progress(what, done) {
  showProgress(what, done);
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}

/** Shows why the page cannot go on. The first reason is the cause, so it stays. */
export function fail(why) {
  if (failed) return;
  failed = true;
  document.body.dataset.state = "failed";
  find("#progress").hidden = true;
  Object.assign(find("#failure"), { hidden: false, textContent: why });
}

/** `loading` or `ready`, for the style sheet. */
export function setState(state) {
  if (!failed) document.body.dataset.state = state;
}

/** Shows a message until it is dismissed. `kind` is `good` or `bad`. */
export function notify(kind, title, detail = "") {
  find("#notice strong").textContent = title;
  find("#notice pre").textContent = detail;
  Object.assign(find("#notice"), { hidden: false, className: kind });
}

export function dismiss() {
  find("#notice").hidden = true;
}

/** Puts text on the clipboard, or else shows it to be copied by hand. */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    notify("good", `The ${what} is copied`);
  } catch {
    notify("good", `Copy this ${what}`, text);
  }
}

/** Gives `use` the scene that `choose` reads. If either fails, says why and uses `fallback`'s. */
export async function orDefault(use, choose, fallback) {
  dismiss();
  try {
    await use(await choose());
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    notify("bad", "That scene cannot be opened, so this is the default one", error.message);
    await use(fallback());
  }
}

/** Fetches and starts the module. It is stored compressed, so that no server need compress it. */
export async function load() {
  const response = await fetch("trochoid.wasm.gzip");
  if (!response.ok) throw new Error(`The download failed with status ${response.status}.`);
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const count = new TransformStream({
    transform(chunk, next) {
      loaded += chunk.length;
      showProgress(`Downloading: ${(loaded / 1e6).toFixed(1)} MB`, total ? loaded / total : 0);
      next.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  await init({ module_or_path: new Response(bytes, { headers }) });
}

find("#notice button").addEventListener("click", dismiss);
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    fail("Trochoid has stopped, perhaps for want of memory. The console may say more.");
  }
});
