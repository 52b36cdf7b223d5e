// Prints NOTICES.txt: the licences of the crates, the npm packages and the font that a release contains.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/** What the app's sources import. Their own dependencies follow from the lock file. */
const BUNDLED = /^(@codemirror\/|@jitl\/|idb$)/;

/** @param {string[]} args */
const cargo = (...args) => execFileSync("cargo", args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** @typedef {{name: string, license: string, folder: string}} Package */

/**
 * The crates that are linked in. Macros and build scripts leave no code of their own.
 * @param {string} manifest
 * @param {string[]} flags
 * @returns {Package[]}
 */
function crates(manifest, flags) {
  const common = ["--locked", "--manifest-path", manifest];
  const tree = cargo(
    "tree",
    ...common,
    ...flags,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  return JSON.parse(cargo("metadata", ...common, "--format-version", "1"))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, license, manifest_path }) => ({ name, license, folder: dirname(manifest_path) }));
}

/** @returns {Package[]} */
function bundled() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const names = new Set(
    Object.keys(packages[""].devDependencies).filter((name) => BUNDLED.test(name)),
  );
  for (const name of names)
    for (const other of Object.keys(packages[`node_modules/${name}`].dependencies ?? {}))
      names.add(other);
  return [...names].map((name) => ({
    name,
    license: packages[`node_modules/${name}`].license,
    folder: `node_modules/${name}`,
  }));
}

/**
 * Where a package offers a choice that includes MIT, that one is taken.
 * @param {Package} one
 */
function textsOf({ license, folder }) {
  const files = [folder, join(folder, "quickjs")].filter(existsSync).flatMap((place) =>
    readdirSync(place, { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
      .map(({ name }) => join(place, name)),
  );
  const mit = files.filter((file) => /mit[^/]*$/i.test(file) && !license.includes("AND"));
  const texts = (mit.length ? mit : files).sort().map((file) =>
    readFileSync(file, "utf8")
      .replace(/[ \t\r]+$/gm, "")
      .trim(),
  );
  return texts.length ? texts : [`Licence: ${license}. The package has no file with its text.`];
}

const all = [
  ...crates(
    "Cargo.toml",
    TARGETS.flatMap((target) => ["--target", target]),
  ),
  ...crates("web/Cargo.toml", ["--package", "gridplay-web", "--target", "wasm32-unknown-unknown"]),
  ...bundled(),
  { name: "DejaVu Sans", license: "Bitstream-Vera", folder: "src/export/picture/font" },
];
/** @type {Map<string, Set<string>>} */
const owners = new Map();
for (const one of all.sort((one, other) => (one.name < other.name ? -1 : 1))) {
  for (const text of textsOf(one)) owners.set(text, (owners.get(text) ?? new Set()).add(one.name));
}
console.log(
  "gridplay contains the following work of other people. `node .ci/notices.mjs` prints this file.",
);
for (const [text, names] of owners)
  console.log(`\n${"=".repeat(80)}\n${[...names].join(", ")}\n\n${text}`);
