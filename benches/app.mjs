// Prints the app's figures in docs/speed.md. It needs `web/build`, and the release binary in
// GRIDPLAY.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { drop } from "../tests/browser/app-support.mjs";
import { HASTY, RIGHT, checked, running, written } from "../tests/browser/check-support.mjs";
import { addressOf, gridplay, launch } from "../tests/browser/support.mjs";

const APP = resolve("target/web/gridplay.html");
const SEARCH = "new random asteroids 0 mines 4 robots 2; analyze";

/** @param {number[]} figures */
const median = (figures) =>
  figures.sort((one, other) => one - other)[figures.length >> 1].toFixed(2);

/**
 * Seconds from opening the file to a board in view, and the search's time as a multiple of the
 * program's.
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
  assert.equal(gridplay(["run", "-q", "-e", SEARCH]).status, 0);
  const ratio = (ended - began) / (performance.now() - ended);
  await page.evaluate(() => localStorage.clear());
  await page.close();
  return { opening, ratio };
}

/**
 * The time from dropping a solution on a fresh page to its mark, as a multiple of the program's
 * time.
 * @param {import("puppeteer-core").Browser} browser
 * @param {Record<string, string>} solution
 */
async function measureCheck(browser, solution) {
  const page = await browser.newPage();
  await page.goto(addressOf(APP));
  await page.waitForSelector("[role=gridcell]");
  written("solution", solution);
  const began = performance.now();
  await checked(page, () => drop(page, solution));
  const ended = performance.now();
  await page.close();
  const restarted = performance.now();
  assert.match(gridplay(["grade", "solution"]).stdout, /of 100/);
  return (ended - began) / (performance.now() - restarted);
}

console.log(`The file has ${(statSync(APP).size / 1e6).toFixed(2)} MB.`);
for (const name of ["chromium", "firefox-esr"]) {
  const browser = await launch(name);
  const runs = [];
  for (let run = 0; run < 3; run++) runs.push(await measure(browser));
  const checks = [];
  for (const solution of [
    RIGHT,
    HASTY,
    running("for (;;);"),
    running("for (const kept = []; ; ) kept.push(maze.map((row) => [...row]));"),
  ]) {
    const ratios = [];
    for (let run = 0; run < 3; run++) ratios.push(await measureCheck(browser, solution));
    checks.push(median(ratios));
  }
  console.log(
    `| ${name} | ${median(runs.map((run) => run.opening))} s | ${median(runs.map((run) => run.ratio))} times | ${checks.join(", ")} times |`,
  );
  await browser.close();
}
