// The viewer's page: its buttons, its address and its files.

import { copy, fail, find, load, notify, orDefault, progress, setState } from "./page.js";
import { SceneSource, Viewer } from "./trochoid.js";

const canvas = find("canvas");
let viewer;
let opening = Promise.resolve();

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the scene that `choose` reads, after any that is being opened. */
function open(choose) {
  const show = (source) => {
    setState("loading");
    find("#tools").disabled = true;
    document.title = `${source.name} - Trochoid`;
    return viewer.open(source);
  };
  opening = opening
    .then(() => orDefault(show, choose, () => SceneSource.fromLink("")))
    .catch((error) => fail(error.message));
}

function openLink() {
  open(() => SceneSource.fromLink(location.hash.slice(1)));
}

function openFile(file) {
  if (!file) return;
  history.pushState(null, "", location.pathname);
  const bytes = file.slice(0, SceneSource.mostBytes()).arrayBuffer();
  open(async () => SceneSource.fromFile(file.name, new Uint8Array(await bytes)));
}

function share() {
  try {
    history.replaceState(null, "", `#${viewer.link()}`);
    copy("link", location.href);
  } catch (error) {
    notify("bad", "This scene cannot be shared", error.message);
  }
}

/** What the module asks of the page. */
const page = {
  progress,
  fail,
  shown() {
    setState("ready");
    find("#tools").disabled = false;
    canvas.focus();
  },
  choose(preset) {
    history.pushState(null, "", `#${preset}`);
    openLink();
  },
  save: (name, text) => download(name, new Blob([text], { type: "application/toml" })),
  screenshot: (name) => canvas.toBlob((blob) => download(name, blob)),
};

function listen() {
  addEventListener("hashchange", openLink);
  find("#panel").addEventListener("click", () => viewer.togglePanel());
  find("#open").addEventListener("click", () => find("#file").click());
  find("#share").addEventListener("click", share);
  find("#file").addEventListener("change", ({ target }) => {
    openFile(target.files[0]);
    // Or else the same file could not be chosen again.
    target.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });

  // Clicking a button must not take the keyboard focus from the canvas.
  for (const buttons of [find("#tools"), find("#notice button")]) {
    buttons.addEventListener("mousedown", (event) => event.preventDefault());
  }
  for (const kind of ["wheel", "contextmenu"]) {
    canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey && event.key === "s") event.preventDefault();
  });
  canvas.addEventListener("webglcontextlost", () => fail("The GPU was lost"));
}

try {
  await load();
  await progress("Opening the GPU", 0);
  viewer = await Viewer.start(canvas, page);
  find("#api").textContent = viewer.api;
  listen();
  openLink();
} catch (error) {
  fail(error.message);
}
