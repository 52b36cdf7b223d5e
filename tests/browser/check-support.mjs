// Submissions for "Check a solution", and handing them to the app.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { folder, write } from "./support.mjs";

const SAMPLE = "scripts/class/right";
export const RIGHT = Object.fromEntries(
  readdirSync(SAMPLE).map((name) => [name, readFileSync(join(SAMPLE, name), "utf8")]),
);

/** The sample solution, with one text of its helpers replaced. */
export function edited(old, replacement) {
  if (!RIGHT["helpers.js"].includes(old)) throw new Error(`no ${old}`);
  return { ...RIGHT, "helpers.js": RIGHT["helpers.js"].replace(old, replacement) };
}

export const HASTY = edited("while (", "while (ways[0] === way && ");
/** The sample solution, with `code` run before the moves are played. */
export const running = (code) => edited("  moves.forEach(", `  ${code}\n  moves.forEach(`);
export const renamed = (files, rename) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [rename(name), text]));
export const prefixed = (prefix, files) => renamed(files, (name) => prefix + name);

/** Writes files into a folder of the scratch folder, and returns their paths. */
export function written(name, files) {
  return Object.entries(files).map(([path, content]) => {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    return write(join(name, path), content);
  });
}

/** Zips what a folder of the scratch folder holds, and returns the zip's path. */
export function zipOf(name) {
  const cwd = join(folder, name);
  execFileSync(
    "python3",
    ["-m", "zipfile", "-c", `../${basename(name)}.zip`, ...readdirSync(cwd)],
    { cwd },
  );
  return `${cwd}.zip`;
}

export function zipped(name, files) {
  written(name, files);
  return zipOf(name);
}

/** The texts in a zip, by path. */
export function textsIn(zip) {
  const script =
    "import json, sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(json.dumps({n: z.read(n).decode() for n in z.namelist()}))";
  return JSON.parse(execFileSync("python3", ["-c", script, zip]));
}

/** Waits until the check has begun and ended. */
export async function checked(page, begin) {
  await page.$eval(".check", (sheet) => sheet.removeAttribute("aria-busy"));
  await begin();
  for (let tries = 0; !(await page.$(".check[aria-busy=false]")); tries++) {
    if (tries > 20_000) throw new Error("the check does not end");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export const choose = (page, ...paths) =>
  checked(page, async () => (await page.$(".check input[multiple]")).uploadFile(...paths));
