// The page round the viewer: loading, files, downloads and the address. Nothing is ever sent.

import init, { start } from "./sidle.js";

// Of one drop. It is the level readers' limit too.
const MAX_BYTES = 512 << 20;
const MAX_FILES = 5000;

// Browsers refuse a page that changes its address many times a second.
const ADDRESS_DELAY_MS = 400;

const [canvas, cover, progress, message, picker] =
  ["canvas", "#cover", "progress", "#cover p", "#picker"].map((name) => document.querySelector(name));

let isUnsaved = false;
let address = null;
let addressTimer;

const surroundings = {
  pickFiles: () => picker.click(),

  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },

  async copyLink(address) {
    const link = urlOf(address);
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      prompt("Copy this link:", link);
    }
  },

  show(title, newAddress, unsaved) {
    isUnsaved = unsaved;
    if (document.title !== title) document.title = title;
    if (newAddress !== undefined && newAddress !== address) {
      address = newAddress;
      clearTimeout(addressTimer);
      addressTimer = setTimeout(() => history.replaceState(null, "", urlOf(address)), ADDRESS_DELAY_MS);
    }
  },

  crash: (cause) => stop(`The viewer has stopped. Load the page again to go on.\n${cause}`),
};

function urlOf(address) {
  return new URL(`${location.pathname}#${address}`, location.href).href;
}

function stop(text) {
  [cover.hidden, progress.hidden, message.textContent] = [false, true, text];
}

// A server that compresses does not say how many bytes will come out, so the build writes that in.
async function fetchModule() {
  const response = await fetch("sidle_bg.wasm");
  if (!response.ok) throw new Error(`sidle_bg.wasm: ${response.status} ${response.statusText}`);
  progress.max = Number(document.querySelector("[name=module-bytes]").content);
  progress.value = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      message.textContent = `Loading: ${Math.round(100 * progress.position)}%`;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

// Where Chromium emulates a phone, it gives the canvas's size in device pixels as if the screen were
// not dense, and all would be drawn too large. Without that size eframe works it out, as in Safari.
async function dropFalseSize() {
  const entry = await new Promise((seen) => {
    const observer = new ResizeObserver(([entry]) => (observer.disconnect(), seen(entry)));
    observer.observe(canvas);
  });
  const width = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(width - entry.contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}

// Yields [path, File] for a dropped file, or for each file in a dropped folder.
async function* filesIn(entry) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((found, failed) => entry.file(found, failed))];
    return;
  }
  const reader = entry.createReader();
  const next = () => new Promise((found, failed) => reader.readEntries(found, failed));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) yield* filesIn(inner);
  }
}

function dropped(transfer) {
  // The items are gone once the event is over.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  return (async function* () {
    for (const [entry, file] of found) yield* entry ? filesIn(entry) : [[file.name, file]];
  })();
}

async function open(viewer, named) {
  const files = [];
  let total = 0;
  try {
    for await (const [path, file] of named) {
      total += file.size;
      if (total > MAX_BYTES || files.length === MAX_FILES) {
        throw new Error(`the limit is ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB`);
      }
      files.push({ path, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
  } catch (error) {
    alert(`These files cannot be read: ${error.message}`);
    return;
  }
  if (files.length > 0) viewer.open(files);
  canvas.focus();
}

function listen(viewer) {
  picker.addEventListener("change", () => {
    open(viewer, [...picker.files].map((file) => [file.name, file]));
    picker.value = "";
  });
  // Before eframe, which would hand the files over one by one, with nothing to say which is the last.
  const onDrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    open(viewer, dropped(event.dataTransfer));
  };
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", () => surroundings.crash("The browser took its graphics away."));
}

try {
  message.textContent = "Loading";
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL2");
  await Promise.all([init({ module_or_path: await fetchModule() }), dropFalseSize()]);
  const viewer = await start(canvas, location.hash.slice(1) || location.search.slice(1), surroundings);
  listen(viewer);
  cover.hidden = true;
  canvas.focus();
  // For the tests.
  globalThis.sidle = viewer;
} catch (error) {
  stop(`The viewer cannot start: ${error.message ?? error}`);
}
