// The app's core, outside a browser.
import { readFileSync } from "node:fs";

const { Core, initSync } = await import(
  `data:text/javascript,${encodeURIComponent(readFileSync("target/web/core/core.js", "utf8"))}`
);
initSync({ module: readFileSync("target/web/core/core_bg.wasm") });

/** Returns a function that asks it. `files` are the person's files, as pairs of name and text. */
export function newCore() {
  const core = new Core();
  return (request, files = []) =>
    JSON.parse(
      core.answer(JSON.stringify({ request, stored: [], files, isTouch: false, drawn: 1 })),
    );
}
