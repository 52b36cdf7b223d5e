// Opens an exported page in headless Chromium. GRIDPLAY names the binary, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = "</script><img src=x onerror=alert(1)><!-- & 'x'";
const LESSON = `layout fill a { u..mm.r }
note ${HOSTILE}
start
hint
task "Win." goal outcome user hint "Go right." solution { move d,d,d }
maze layout { 1--x xx-g }
maze move r
`;

const folder = mkdtempSync(join(tmpdir(), "gridplay-"));
writeFileSync(join(folder, "<b>lesson.grid"), LESSON);
execFileSync(process.env.GRIDPLAY ?? "gridplay", ["export", "<b>lesson.grid", "-o", "lesson.html"], { cwd: folder });
const address = pathToFileURL(join(folder, "lesson.html")).href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
const mishaps = [];

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(mishaps, []);
});

async function open(hash = "", viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport });
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("dialog", (dialog) => mishaps.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(address) || mishaps.push(request.url()));
  await page.goto(address + hash);
  return page;
}

const pieces = async (page) =>
  (await page.$$eval("[data-cell]", (shapes) => [...new Set(shapes.map((shape) => shape.dataset.cell))])).filter((cell) => !cell.endsWith("a"));

test("a hostile note and file name stay text", async () => {
  const page = await open("#step-2");
  assert.equal(await page.textContent("#note"), HOSTILE);
  assert.equal(await page.title(), "<b>lesson");
  assert.equal(await page.locator("img, b").count(), 0);
});

test("the keys step through the board, and a task keeps its solution until asked", async () => {
  const page = await open();
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#lines"), /forces a win in 3 moves/);
  await page.keyboard.press("ArrowRight");
  assert.doesNotMatch(await page.innerText("aside"), /move d|Go right/);
  await page.click("#show-hint");
  assert.equal(await page.textContent("#hint"), "Go right.");
  await page.click("#reveal");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await pieces(page), ["1,2 u", "1,4 m", "1,5 m", "1,6 r"]);
  assert.equal(await page.locator(".trail").count(), 2);
  await page.click("#next");
  await page.click("#next");
  assert.deepEqual(await pieces(page), ["1,4 @"]);
  assert.match(await page.textContent("#ending"), /You win/);
  assert.match(page.url(), /#step-8$/);
});

test("play stops at a task, and a link into its solution leads to it", async () => {
  const page = await open();
  await page.selectOption("#speed", "200");
  await page.click("#play");
  await page.waitForSelector("#reveal");
  assert.equal(await page.textContent("#play"), "Play");
  assert.match((await open("#step-7")).url(), /#step-5$/);
});

test("the scrubber reaches a slide's path, and a phone needs no sideways scrolling", async () => {
  const page = await open("", { width: 360, height: 740 });
  await page.fill("#scrub", "10");
  assert.deepEqual(await pieces(page), ["2,4 g", "2,4 1"]);
  assert.match(await page.getAttribute(".trail", "d"), /^M1,1 3,1 3,2 /);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});
