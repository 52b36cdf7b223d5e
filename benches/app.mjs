// Prints the app's figures in docs/speed.md. It needs `web/build`, and the release binary in GRIDPLAY.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { addressOf, gridplay, launch } from "../tests/browser/support.mjs";

const APP = resolve("target/web/gridplay.html");
const SEARCH = "new random asteroids 0 mines 4 robots 2; analyze";

/** @param {number[]} figures */
const median = (figures) => figures.sort((one, other) => one - other)[figures.length >> 1].toFixed(2);

/**
 * Seconds from opening the file to a board in view, and the search's time as a multiple of the program's.
 * @param {import("puppeteer-core").Browser} browser
 */
async function measure(browser) {
  const page = await browser.newPage();
  await page.goto(addressOf(APP));
  await page.waitForSelector("[role=gridcell]");
  const opening = (await page.evaluate(() => performance.now())) / 1000;
  await page.type("#command", SEARCH);
  const began = performance.now();
  await page.keyboard.press("Enter");
  await page.waitForSelector("[role=log] > :nth-child(2)");
  const ended = performance.now();
  gridplay(["run", "-q", "-e", SEARCH]);
  const ratio = (ended - began) / (performance.now() - ended);
  await page.evaluate(() => localStorage.clear());
  await page.close();
  return { opening, ratio };
}

console.log(`The file has ${(statSync(APP).size / 1e6).toFixed(2)} MB.`);
for (const name of ["chromium", "firefox-esr"]) {
  const browser = await launch(name);
  const runs = [];
  for (let run = 0; run < 3; run++) runs.push(await measure(browser));
  console.log(`| ${name} | ${median(runs.map((run) => run.opening))} s | ${median(runs.map((run) => run.ratio))} times |`);
  await browser.close();
}
