// Using the app that `web/build` writes, as a person would.
import { resolve } from "node:path";
import { addressOf, keys } from "./support.mjs";

export const APP = resolve("target/web/gridplay.html");
export const app = addressOf(APP);

export const shows = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) =>
      [...document.querySelectorAll(selector)].some((found) => found.innerText.includes(text)),
    {},
    selector,
    text,
  );
export const logs = (page, text) => shows(page, "[role=log]", text);
export const stands = (page, text) => shows(page, "[role=status]", text);
export const press = (page, label) =>
  page
    .locator(
      `::-p-xpath(//button[normalize-space()="${label}" and not(ancestor-or-self::*[@hidden] or ancestor::dialog[not(@open)])])`,
    )
    .click();

export const middleOf = (page, cell) =>
  page.evaluate((cell) => {
    const { x, y, width, height } = document.getElementById(`cell-${cell}`).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, cell);
export const tap = async (page, cell) => page.mouse.click(...(await middleOf(page, cell)));

export async function type(page, command) {
  await page.type("#command", command);
  await keys(page, "Enter");
}

export async function fromFiles(page, label) {
  await press(page, "Files");
  await page.waitForSelector("dialog[open]");
  await press(page, label);
}

export const download = (page, label) => downloaded(page, () => fromFiles(page, label));

/** The text of the file that `action` downloads. */
export async function downloaded(page, action) {
  await page.evaluate(() => {
    window.downloaded = new Promise(
      (resolve) => (URL.createObjectURL = (blob) => (resolve(blob.text()), "#")),
    );
    HTMLAnchorElement.prototype.click = () => {};
  });
  await action();
  return page.evaluate("downloaded");
}

export const drop = (page, files) =>
  page.evaluate((files) => {
    const event = new Event("drop", { bubbles: true });
    event.dataTransfer = {
      files: Object.entries(files).map(([name, text]) => new File([text], name)),
    };
    document.body.dispatchEvent(event);
  }, files);

/** Returns a function that picks from a list, the same way in every run. */
export function seededPicker(seed) {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[(state >>> 16) % items.length];
  };
}

/** Waits until the app has answered and stored everything that it was asked. */
export const settled = (page) => page.waitForSelector("main[aria-busy=false]");

export const labels = (page) =>
  page.$$eval(".buttons button", (buttons) => buttons.map((button) => button.innerText));

/** Everything in one store of the app's database, by key. */
export const stored = (page, name) =>
  page.evaluate(async (name) => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("gridplay"));
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, name);

export async function linkFrom(page, label) {
  await fromFiles(page, label);
  await page.waitForSelector("#link:not([hidden])");
  const link = await page.$eval("#link", (field) => field.value);
  await keys(page, "Escape");
  return link;
}

/** Types a comment at the end of the script in the editor. */
export async function append(page, words) {
  if (await page.$(".editor[hidden]")) await press(page, "Script");
  await page.focus(".cm-content");
  await page.keyboard.down("Control");
  await keys(page, "End");
  await page.keyboard.up("Control");
  await page.keyboard.type(` # ${words}`);
}
