// Answers one case in Node, for `grade --node`. It reads `input.json` and writes `output.json`, both in
// the folder that it is started in.

const fs = require("node:fs");
const path = require("node:path");
/** @type {any} */
const Module = require("node:module");

/** @type {{folder: string, files: string[], question: string, asker: string}} */
const { folder, files, question, asker } = JSON.parse(fs.readFileSync("input.json", "utf8"));
const output = path.resolve("output.json");
const { helpers, ask } = require("node:vm").runInThisContext(asker)();
const { stringify } = JSON;
let isLoaded = false;
let hasStandIn = false;

// As in the embedded engine, letter case is ignored, and a missing `helpers.js` is supplied.
const { require: requireInNode } = Module.prototype;
Module.prototype.require = function (/** @type {string} */ wanted) {
  try {
    Module._resolveFilename(wanted, this);
  } catch (error) {
    const start = path.resolve(this.path, wanted).toLowerCase();
    const found = files.map((file) => path.join(folder, file)).find((file) => ["", ".js", ".json"].some((ending) => file.toLowerCase() === start + ending));
    if (found) return requireInNode.call(this, found);
    if (!/[\\/]helpers(\.js)?$/i.test(wanted)) throw error;
    hasStandIn = true;
    return helpers;
  }
  return requireInNode.call(this, wanted);
};

/** @param {string} file */
function load(file) {
  const exports = require(path.join(folder, file));
  isLoaded = true;
  return exports;
}

function reply() {
  try {
    return ask(question, load);
  } catch (error) {
    const stack = error instanceof Error ? String(error.stack).replaceAll(folder + path.sep, "").replaceAll("\\", "/") : "";
    return `{"threw":{"message":${stringify(String(error).split("\n")[0])},"stack":${stringify(stack)}}}`;
  }
}

// A student's timer must not keep Node running, so it exits here.
fs.writeFileSync(output, `{"reply":${reply()},"isLoaded":${isLoaded},"hasStandIn":${hasStandIn}}`);
process.exit(0);
