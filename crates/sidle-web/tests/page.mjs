// The built site in Chromium. Every wait is for something that the viewer says it shows.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const site = process.env.SITE ?? join(root, "target/site");

// Only a test that has failed waits this long.
const PATIENCE_MS = 180_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

// It serves from a folder below the root, as a school's server would.
export async function launch() {
  const server = createServer(async (request, response) => {
    const name = request.url.endsWith("/") ? "index.html" : basename(request.url);
    const body = await readFile(join(site, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${server.address().port}/class/`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    timeout: PATIENCE_MS,
  });
  return {
    base,
    async newPage(options = {}) {
      const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
      page.setDefaultTimeout(PATIENCE_MS);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export async function until(page, what, isMet) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const [json, cover] = await page.evaluate(() => [
      globalThis.sidle?.status(),
      document.querySelector("#cover:not([hidden]) p")?.textContent,
    ]);
    assert.ok(!cover || cover.startsWith("Loading"), cover);
    const status = json && JSON.parse(json);
    if (status?.views.length > 0 && isMet(status)) return status;
    assert.ok(Date.now() < deadline, `waiting for ${what}, after ${json}`);
    await new Promise((done) => setTimeout(done, 100));
  }
}

export const isInStep = (status) => status.panes.every((pane) => pane.step === status.step);

// The pixel that shows a point of the level.
export function pixel({ screen, centre, scale }, point) {
  return [0, 1].map((axis) => (screen[axis] + screen[axis + 2]) / 2 + (point[axis] - centre[axis]) * scale);
}
