// What both pages do: load the module, show progress, and report errors.
// Text reaches a page only through textContent.

import init from "./trochoid.js";

export const find = (selector) => document.querySelector(selector);

const CRASHED = "Trochoid has stopped, perhaps for want of memory. Close other tabs, and reload the page.";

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
  find("#failure p").textContent = why;
  find("#failure").hidden = false;
}

/** An error's message. A crash of the module is thrown on, since nothing can follow it. */
export function messageOf(error) {
  if (error instanceof WebAssembly.RuntimeError) throw new Error(CRASHED);
  return error.message;
}

/** `loading` or `ready`, for the style sheet. */
export function setState(state) {
  if (!failed) document.body.dataset.state = state;
}

/**
 * Shows messages in a column, in place of the last ones. Each has a `title`. One that also has a
 * `problem` gets a button, which calls `dismiss` with its index.
 */
export function showMessages(messages, dismiss) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const cards = messages.map(({ title, problem }, index) => {
    const card = element("div", { className: problem ? "bad" : "good" });
    card.append(element("strong", { textContent: title }));
    if (problem) {
      const button = element("button", { textContent: "×", ariaLabel: "Dismiss" });
      button.addEventListener("click", () => dismiss(index));
      card.append(button, element("pre", { textContent: problem }));
    }
    return card;
  });
  find("#messages").replaceChildren(...cards);
}

/** Puts text on the clipboard, and gives whether the browser allowed that. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Fetches and starts the module. */
export async function load() {
  try {
    await download();
  } catch (error) {
    const advice = isSupported()
      ? "The download failed. Check your connection, and reload the page."
      : "This browser is too old. Update it, or try another.";
    throw new Error(`${advice}\n(${error.message})`);
  }
}

function isSupported() {
  // The least module that has a SIMD type: one function type, which returns a v128.
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  return "DecompressionStream" in window && WebAssembly.validate(new Uint8Array(simd));
}

/** The module is stored compressed, so that no server need compress it. */
async function download() {
  const response = await fetch("trochoid.wasm.gzip");
  if (!response.ok) throw new Error(`status ${response.status}`);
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

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail(CRASHED);
});
