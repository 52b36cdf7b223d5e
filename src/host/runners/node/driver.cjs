// Answers one case in Node, for `grade --node`. It reads `input.json` and writes `output.json`,
// both in the folder that it is started in.

const fs = require("node:fs");
const path = require("node:path");
/** @type {any} */
const Module = require("node:module");

/** @type {{folder: string, files: Record<string, string>, question: string, asker: string}} */
const { folder, files, question, asker } = JSON.parse(fs.readFileSync("input.json", "utf8"));
const output = path.resolve("output.json");
const { helpers, ask } = require("node:vm").runInThisContext(asker)();
const { stringify } = JSON;
let isLoaded = false;
let hasStandIn = false;

/** @param {string} file */
const relative = (file) => path.relative(folder, file).replaceAll(path.sep, "/");
/** @type {Set<string>} */
const loaded = new Set();

// As in the embedded engine, a file is found under its real name and in any letter case, and a
// missing `helpers.js` is supplied.
const { require: requireInNode } = Module.prototype;
Module.prototype.require = function (/** @type {string} */ wanted) {
  const start = relative(path.resolve(this.path, wanted)).normalize();
  const spellings =
    wanted.startsWith(".") || path.isAbsolute(wanted)
      ? ["", ".js", ".json"].map((ending) => start + ending)
      : [];
  const found = [...spellings, ...spellings.map((name) => name.toLowerCase())].find((name) =>
    Object.hasOwn(files, name),
  );
  if (found) {
    loaded.add(files[found]);
    return requireInNode.call(this, path.join(folder, files[found]));
  }
  try {
    Module._resolveFilename(wanted, this);
  } catch (error) {
    if (!/[\\/]helpers(\.js)?$/i.test(wanted)) throw error;
    hasStandIn = true;
    return helpers;
  }
  return requireInNode.call(this, wanted);
};

/** @param {string} file */
function load(file) {
  loaded.add(file);
  const exports = requireInNode.call(module, path.join(folder, file));
  isLoaded = true;
  return exports;
}

function reply() {
  try {
    return ask(question, load);
  } catch (error) {
    const stack =
      error instanceof Error
        ? String(error.stack)
            .replaceAll(folder + path.sep, "")
            .replaceAll("\\", "/")
        : "";
    return `{"threw":{"message":${stringify(String(error).split("\n")[0])},"stack":${stringify(stack)}}}`;
  }
}

// A student's timer must not keep Node running, so it exits here.
fs.writeFileSync(
  output,
  `{"reply":${reply()},"isLoaded":${isLoaded},"hasStandIn":${hasStandIn},"files":[${[...loaded].map((file) => stringify(file))}]}`,
);
process.exit(0);
