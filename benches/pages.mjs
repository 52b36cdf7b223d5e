// Prints how long `grade --page` takes for each right page, in starts of the browser. GRIDPLAY
// names the release binary.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PAGES = new URL("../tests/pages/", import.meta.url).pathname;

/** @param {string} program @param {string[]} args */
function seconds(program, args) {
  const began = performance.now();
  execFileSync(program, args, { stdio: "ignore" });
  return (performance.now() - began) / 1000;
}

function browserStart() {
  const profile = mkdtempSync(join(tmpdir(), "gridplay-"));
  const flags = [
    "--headless",
    "--disable-gpu",
    "--disable-background-networking",
    `--user-data-dir=${profile}`,
  ];
  const time = seconds("chromium", [
    ...flags,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    "--dump-dom",
    "about:blank",
  ]);
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  return time;
}

const shared = readdirSync(join(PAGES, "shared"))
  .filter((name) => name.endsWith(".html"))
  .map((name) => `shared/${name}`);
for (const page of [...readdirSync(PAGES).filter((name) => name !== "shared"), ...shared]) {
  const [, start] = [browserStart(), browserStart(), browserStart()].sort((a, b) => a - b);
  const marking = seconds(process.env.GRIDPLAY ?? "gridplay", [
    "grade",
    "--page",
    join(PAGES, page),
  ]);
  console.log(`${page}: ${(marking / start).toFixed(1)} starts of ${start.toFixed(2)} s`);
}
