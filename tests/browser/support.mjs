// Headless browsers and a scratch folder. GRIDPLAY names the binary, and BROWSERS those to try.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const HOSTILE = "</script><img src=x onerror=alert(1)><!-- & 'x'";
export const BROWSERS = (process.env.BROWSERS ?? "chromium firefox-esr webkit").split(" ");
export const PHONE = { width: 360, height: 740 };
export const folder = mkdtempSync(join(tmpdir(), "gridplay-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// It runs in the scratch folder, where a relative path would not lead to it.
const named = process.env.GRIDPLAY ?? "gridplay";
export const BINARY = basename(named) === named ? named : resolve(named);

export function gridplay(args, options = {}) {
  const env = { ...process.env, XDG_STATE_HOME: folder };
  const result = spawnSync(BINARY, args, {
    cwd: folder,
    encoding: "utf8",
    env,
    maxBuffer: 1 << 28,
    ...options,
  });
  assert.ifError(result.error);
  return result;
}

export const addressOf = (path) => pathToFileURL(path).href;
export const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);
export const count = (page, selector) => page.$$eval(selector, (all) => all.length);
export const pieces = async (page) =>
  (
    await page.$$eval("main > :not([hidden]) [data-cell]", (shapes) =>
      shapes.map((shape) => shape.dataset.cell),
    )
  ).filter((cell) => !cell.endsWith("a"));

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export function launch(name) {
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  const chromium = {
    args: [
      "--no-sandbox",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
    ],
  };
  return puppeteer.launch({
    executablePath,
    protocolTimeout: 40_000,
    ...(name === "chromium" ? chromium : { browser: "firefox" }),
  });
}

/**
 * Runs the tests in each browser that Puppeteer drives. They fail if a page throws, opens an alert
 * or asks the network.
 */
export function inEachBrowser(tests) {
  for (const name of BROWSERS.filter((name) => name !== "webkit")) {
    describe(name, () => {
      const mishaps = [];
      let browser;
      /** Each test has storage of its own, which its pages share. */
      let context;
      before(async () => (browser = await launch(name)));
      after(() => browser.close());
      beforeEach(async () => (context = await browser.createBrowserContext()));
      afterEach(async () => {
        await context.close();
        assert.deepEqual(mishaps.splice(0), []);
      });
      tests(async (address, viewport = { width: 1280, height: 720 }, prepare = () => {}) => {
        const page = await context.newPage();
        page.setDefaultTimeout(20_000);
        page.on("pageerror", (error) => mishaps.push(error.message));
        page.on("dialog", (dialog) => mishaps.push(dialog.message()));
        page.on(
          "request",
          (request) => /^(http|ws)/.test(request.url()) && mishaps.push(request.url()),
        );
        await page.setViewport(viewport);
        await page.evaluateOnNewDocument(prepare);
        await page.goto(address);
        await page.waitForSelector("main:not([aria-busy=true]) [role=gridcell]");
        return page;
      });
    });
  }
}
