// Puts the app, its workers, the core and QuickJS into one page.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

import { toBase85 } from "./app/base85.mjs";

const OUT = "target/web/gridplay.html";

/** @param {string} file */
const bundled = (file) =>
  buildSync({
    entryPoints: [`web/app/${file}`],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    logLevel: "error",
  }).outputFiles[0].text;

/** @param {string} file */
const packed = (file) => toBase85(gzipSync(readFileSync(file), { level: 9 }));

/** @type {Record<string, string>} */
const parts = {
  style: bundled("app.css"),
  core: packed("target/web/core/core_bg.wasm"),
  quickjs: packed(
    "node_modules/@jitl/quickjs-ng-wasmfile-release-sync/dist/emscripten-module.wasm",
  ),
  checkWorker: bundled("check/worker.ts"),
  worker: bundled("worker.ts"),
  main: bundled("main.ts"),
  notices: packed("NOTICES.txt"),
  version: /^version = "(.*)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1] ?? "",
};
const page = readFileSync("web/app/app.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[name],
);
writeFileSync(OUT, page);
console.log(`Wrote ${OUT}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB.`);
