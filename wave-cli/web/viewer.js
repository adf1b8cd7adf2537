// The viewer's page: its buttons, its address and its files.

import { copy, fail, find, load, messageOf, progress, setState, showMessages } from "./page.js";
import { SceneSource, Viewer } from "./trochoid.js";

/** The most that is read from one drop, in bytes. The module has 4 GiB of memory in all. */
const MOST_BYTES = 512 << 20;
/** How often unsaved edits are put aside, in milliseconds. */
const DRAFT_INTERVAL = 2000;
/** How long to wait before each try at opening a lost GPU, in milliseconds. */
const RETRY_DELAYS = [0, 1000, 4000];

let viewer;
let api;
/** The address of the scene that is open. */
let address = location.href;
/** Whether the GPU has been opened again since the last picture. */
let reopened = false;
let queue = Promise.resolve();

/** Runs `work` after all that was asked for before it. */
function enqueue(work) {
  queue = queue.then(work).catch((error) => fail(error.message));
}

/** Runs `use`, which reads or writes the browser's storage. That may be full or forbidden. */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Runs `work`, which gives whether it replaced the scene. If it did, the address becomes `next`.
 * Otherwise the scene and its address stay, and any failure is shown.
 */
function open(next, work) {
  enqueue(async () => {
    try {
      if (await work()) {
        address = new URL(next, location).href;
        if (address !== location.href) history.pushState(null, "", address);
      }
    } catch (error) {
      viewer.report(messageOf(error), true);
    }
    history.replaceState(null, "", address);
    keepDraft();
  });
}

function openLink(hash) {
  open(hash || location.pathname, () => viewer.open(SceneSource.fromLink(hash.slice(1))));
}

function openFiles(list) {
  const files = [...list];
  if (files.length === 0) return;
  open(location.pathname, async () => {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error(`a browser takes at most ${MOST_BYTES >> 20} MiB of files at once`);
    }
    const read = async (file) => {
      const refuse = () => Promise.reject(new Error(`${file.name} cannot be read: drop files, not a folder`));
      return new Uint8Array(await file.arrayBuffer().catch(refuse));
    };
    return viewer.import(files.map((file) => file.name), await Promise.all(files.map(read)));
  });
}

/** Puts unsaved edits aside for this tab. Phones reload a page without asking. */
function keepDraft() {
  const draft = viewer.draft();
  withStorage(() => {
    if (draft) sessionStorage.setItem("draft", JSON.stringify([address, ...draft]));
    else sessionStorage.removeItem("draft");
  });
}

/** Opens the edits that were put aside at this address, or else its scene, or else the default. */
async function openFirst() {
  const [drafted, name, text] = withStorage(() => JSON.parse(sessionStorage.getItem("draft"))) ?? [];
  const restore = drafted === address;
  try {
    await viewer.open(restore ? SceneSource.fromText(name, text) : SceneSource.fromLink(location.hash.slice(1)));
  } catch (error) {
    const problem = messageOf(error);
    await viewer.open(SceneSource.fromLink(""));
    return viewer.report(problem, true);
  }
  if (restore) {
    viewer.markUnsaved();
    viewer.notify("Your unsaved edits are back");
  }
}

async function share() {
  try {
    history.replaceState(null, "", `#${viewer.link()}`);
  } catch (error) {
    return viewer.report(messageOf(error), false);
  }
  address = location.href;
  viewer.notify((await copy(address)) ? "The link is copied" : "Copy the link from the address bar");
}

/** Opens a GPU on a new canvas, since a canvas is bound to the first context that it had. */
async function attach() {
  const canvas = Object.assign(document.createElement("canvas"), { ariaLabel: find("canvas").ariaLabel });
  find("canvas").replaceWith(canvas);
  api = find("#api").textContent = await viewer.attach(canvas);
}

/** Replaces a lost GPU. If none comes back, or the new one is lost before it draws, saves the edits. */
async function recover() {
  setState("loading");
  for (const delay of reopened ? [] : RETRY_DELAYS) {
    await progress("The GPU was lost. Opening it again", 0);
    await new Promise((resolve) => setTimeout(resolve, delay));
    reopened = await attach().then(() => true, () => false);
    if (reopened) return viewer.notify("The GPU was lost, and has been opened again");
  }
  const saved = viewer.edited ? " Your scene has been downloaded." : "";
  if (saved) viewer.save();
  fail(`The GPU was lost, and did not come back.${saved} Reload the page, or else restart the browser.`);
}

/** What the module asks of the page. It is called within a frame, so it must not call back at once. */
const page = {
  progress,
  copy,
  opening() {
    setState("loading");
    find("#tools").disabled = true;
  },
  shown(name) {
    document.title = `${name} - Trochoid`;
    setState("ready");
    reopened = false;
    find("#tools").disabled = false;
    find("canvas").focus();
  },
  choose: (preset) => openLink(`#${preset}`),
  confirm: (name) => confirm(`Opening ${name} discards your unsaved edits. Open it anyway?`),
  save: (name, text) => download(name, new Blob([text], { type: "application/toml" })),
  screenshot: (name) => find("canvas").toBlob((blob) => download(name, blob)),
  showMessages: (json) => showMessages(JSON.parse(json), (index) => viewer.dismiss(index)),
  isContextLost: () => api === "WebGL2" && find("canvas").getContext("webgl2").isContextLost(),
  lost: () => enqueue(recover),
  get tier() {
    return withStorage(() => localStorage.getItem("tier")) ?? "";
  },
  set tier(name) {
    withStorage(() => localStorage.setItem("tier", name));
  },
  get width() {
    return innerWidth;
  },
  isTouchScreen: matchMedia("(pointer: coarse)").matches,
  userAgent: navigator.userAgent,
};

function listen() {
  addEventListener("hashchange", () => openLink(location.hash));
  addEventListener("beforeunload", (event) => viewer.edited && event.preventDefault());
  document.addEventListener("visibilitychange", keepDraft);
  setInterval(() => document.body.dataset.state === "ready" && keepDraft(), DRAFT_INTERVAL);

  find("#panel").addEventListener("click", () => viewer.togglePanel());
  find("#open").addEventListener("click", () => find("#file").click());
  find("#share").addEventListener("click", share);
  find("#file").addEventListener("change", ({ target }) => {
    openFiles(target.files);
    // Or else the same file could not be chosen again.
    target.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });
  addEventListener("pointerup", () => document.body.dataset.state === "ready" && (find("#hint").hidden = true));

  const onCanvas = (event) => event.target.matches?.("canvas");
  // Clicking a button must not take the keyboard focus from the canvas.
  addEventListener("mousedown", (event) => event.target.matches?.("button") && event.preventDefault());
  for (const kind of ["wheel", "contextmenu"]) {
    addEventListener(kind, (event) => onCanvas(event) && event.preventDefault(), { passive: false });
  }
  addEventListener("paste", (event) => viewer.paste(event.clipboardData.getData("text")));
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key === "s" || (key === "a" && onCanvas(event))) event.preventDefault();
    if (key === "s" && !event.repeat) viewer.save();
  });
}

enqueue(async () => {
  await load();
  await progress("Opening the GPU", 0);
  viewer = new Viewer(page);
  await attach();
  listen();
  await openFirst();
});
