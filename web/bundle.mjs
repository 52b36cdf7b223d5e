// Puts the app, its worker and the core into one page.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const OUT = "target/web/gridplay.html";

/** @param {string} file */
const bundled = (file) =>
  buildSync({ entryPoints: [`web/app/${file}`], bundle: true, minify: true, write: false, target: "es2022", logLevel: "error" }).outputFiles[0].text;

/** @type {Record<string, string>} */
const parts = {
  style: bundled("app.css"),
  core: gzipSync(readFileSync("target/web/core/core_bg.wasm"), { level: 9 }).toString("base64"),
  worker: bundled("worker.ts"),
  main: `/* With CodeMirror, by Marijn Haverbeke and others, under the MIT licence, and idb, by Jake Archibald, under the ISC licence. */${bundled("main.ts")}`,
};
const page = readFileSync("web/app/app.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
writeFileSync(OUT, page);
console.log(`Wrote ${OUT}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB.`);
