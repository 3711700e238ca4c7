import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { isInStep, launch, pixel, root, site, until } from "./page.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function open(t, address, options) {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  await page.goto(`${browser.base}#${address}`);
  return [page, await until(page, "the first frame", isInStep)];
}

const ends = (status) => status.panes.map((pane) => [pane.resolver, pane.position, pane.faults]);

test("the site is at most 4 MB gzipped", async (t) => {
  const files = await Promise.all((await readdir(site)).map((name) => readFile(join(site, name))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.length >= 4 && bytes <= 4_000_000);
});

test("a long run of moves has the same hash as on the desktop", async (t) => {
  const [page] = await open(t, "r=sweep");
  const [found, expected] = await page.evaluate(async () => [...(await import("./sidle.js")).hashesOfMoves()]);
  assert.equal(found, expected);
});

test("the keys move every pane, and the address then opens the same fault", async (t) => {
  const [page] = await open(t, "level=playground&r=aabb-scan,rapier,sweep&start=12.6,7");
  await page.keyboard.down("w");
  await page.keyboard.down("d");
  await until(page, "a snag", (status) => status.panes[0].faults > 3);
  await page.keyboard.up("w");
  await page.keyboard.up("d");
  await page.keyboard.press("f");
  const fault = await until(page, "the fault", (status) => status.paused && isInStep(status));
  assert.ok(fault.panes[0].faults > 0 && fault.panes[2].faults === 0);
  await page.waitForURL((url) => url.hash.endsWith(`step=${fault.step}`));

  const [, again] = await open(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual([again.step, ends(again)], [fault.step, ends(fault)]);
});

test("a bad address gives a message and the playground, which fits the window", async (t) => {
  const [page, status] = await open(t, "scenario=<script>");
  assert.deepEqual([status.dialog, status.level], ["message", "playground"]);
  await page.setViewportSize({ width: 640, height: 480 });
  await until(page, "the panes to fit", ({ views }) => views.every(({ screen }) => screen[2] <= 640 && screen[3] <= 480));
});

test("a picked map gets its art from a drop, is painted and downloads, and nothing is sent", async (t) => {
  const [page] = await open(t, "r=sweep");
  const sent = [];
  page.on("request", (request) => request.url().startsWith("blob:") || sent.push(request.url()));
  const picker = page.waitForEvent("filechooser");
  // Playwright takes a moment to begin catching pickers, so something else comes first.
  await page.keyboard.press("b");
  await until(page, "the brush", (status) => status.tool === "Paint");
  await page.keyboard.press("Control+o");
  await (await picker).setFiles(join(root, "docs/images/tour.tmx"));
  assert.equal((await until(page, "the map", (status) => status.level === "tour.tmx")).art, false);

  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "tour.png"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [...(await readFile(join(root, "docs/images/tour.png")))]);
  await until(page, "the art", (status) => status.art);
  // A frame later, the views are those of this level.
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const { views } = await until(page, "the views", isInStep);
  await page.mouse.click(...pixel(views[0], [1.5, 6.5]));
  await until(page, "the new wall", (status) => status.unsaved);

  await page.keyboard.press("Control+s");
  await until(page, "the question", (status) => status.typing);
  await page.waitForFunction(() => document.activeElement.tagName === "INPUT");
  const download = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  assert.equal((await download).suggestedFilename(), "tour-edited.txt");
  assert.equal((await readFile(await (await download).path(), "utf8")).split("\n")[6], "##.........#");
  assert.deepEqual(sent, []);
});

test("a finger runs and jumps in a side view", async (t) => {
  const [page] = await open(t, "level=hills&side-view=1&r=sweep", { hasTouch: true });
  const rest = await until(page, "the body to land", (status) => status.step > 5 && !status.playing);
  const [x, y] = rest.panes[0].position;
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 150, y: 300 });
  await touch("touchMove", { x: 180, y: 270 });
  await until(page, "a leap", ({ panes }) => panes[0].position[0] > x + 0.2 && panes[0].position[1] < y - 1);
  await touch("touchEnd");
  await until(page, "the body to rest", (status) => !status.playing);
});

test("on a phone's dense screen a point is a CSS pixel", async (t) => {
  const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true };
  const [, { scale, views }] = await open(t, "r=sweep", phone);
  assert.equal(scale, 2);
  assert.ok(Math.abs(views[0].screen[2] / scale - 390) < 8, `${views[0].screen}`);
});

test("a resolver too slow for the crowd says so, and the page goes on", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${browser.base}#scenario=funnel&bodies=2000&r=centroid-raster:resolution=1024,sweep`);
  await until(page, "the slow pane to fall behind", ({ panes }) => panes[0].trouble && panes[1].step > panes[0].step + 20);
  await page.keyboard.press("p");
  await until(page, "the pause", (status) => status.paused);
});
