// Node's globals and `require`, for the embedded engine. This evaluates to a function that sets
// them up. Every case starts a new engine, so whatever few programs use is in `node/` and compiled
// on first use.

/**
 * What an engine provides, with the help of `host.rs`.
 * @typedef {object} Host
 * @property {(from: string, wanted: string) => string | undefined} resolve
 * @property {(file: string) => Function} compile Compiles a student's file.
 * @property {(name: string) => Function} library Compiles one of gridplay's own files.
 * @property {(work: number, calls: number, operations: number) => void} charge
 * @property {(text: string) => boolean} print Returns whether more output is wanted.
 * @property {(what: string) => void} noteLacking
 * @property {() => void} noteStandIn
 * @property {() => void} noteLoaded
 */

(function (/** @type {Host} */ host) {
  const ROOT = "/submission/";
  const NODE_GLOBALS =
    "Buffer process performance setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate";
  const LACKING_GLOBALS =
    "AbortController Blob Event EventTarget Intl TextDecoder TextEncoder URL URLSearchParams WebAssembly crypto fetch";
  const { defineProperty } = Object;
  const { helpers, ask } = host.library("question")();
  /** @type {Record<string, any>} */
  const libraries = Object.create(null);
  /** @type {Record<string, any>} */
  const cache = Object.create(null);
  const main = { id: ".", exports: {}, parent: null };
  let wantsOutput = true;
  let chance = 1;

  /**
   * @param {string} name
   * @returns {any}
   */
  const library = (name) => (libraries[name] ??= host.library(name)(library, host, write));

  /** @param {() => string} text */
  function write(text) {
    if (wantsOutput) wantsOutput = host.print(text());
    host.charge(0, 0, 15);
    return true;
  }

  /**
   * @param {string} name
   * @param {() => unknown} make
   */
  function defineLazily(name, make) {
    const set = (/** @type {unknown} */ value) =>
      Reflect.get(defineProperty(globalThis, name, { value, writable: true }), name);
    defineProperty(globalThis, name, { get: () => set(make()), set, configurable: true });
  }

  const log = (/** @type {unknown[]} */ ...values) =>
    void write(() => library("format").format(...values) + "\n");
  /** @type {any} */
  const printing = { log, info: log, debug: log, warn: log, error: log, dir: log, table: log };
  Object.assign(globalThis, {
    global: globalThis,
    console: new Proxy(printing, { get: (_, name) => printing[name] ?? (() => {}) }),
  });
  for (const name of NODE_GLOBALS.split(" ")) defineLazily(name, () => library("globals")[name]);
  for (const name of LACKING_GLOBALS.split(" "))
    defineLazily(name, () => library("lacking").standIn(name));
  // The browser's QuickJS is older than the program's.
  for (const name of ["atob", "btoa", "Atomics"])
    if (!(name in globalThis)) defineLazily(name, () => library("lacking").standIn(name));
  defineLazily("structuredClone", () => library("clone"));
  Math.random = () => (chance = (chance * 48271) % 2147483647) / 2147483647;
  host.library("meter")(host.charge);

  /**
   * @param {string} file
   * @param {object} parent
   */
  function load(file, parent) {
    const filename = ROOT + file;
    if (cache[filename]) return cache[filename].exports;
    const find = (/** @type {string} */ wanted) =>
      wanted.startsWith(ROOT)
        ? host.resolve("", "./" + wanted.slice(ROOT.length))
        : host.resolve(file, wanted);
    const require = (/** @type {string} */ wanted) => {
      const found = find(String(wanted));
      if (found) return load(found, module);
      if (!/^[./].*\/helpers(\.js)?$/i.test(wanted)) return library("modules")(String(wanted));
      host.noteStandIn();
      return helpers;
    };
    Object.assign(require, {
      main,
      cache,
      resolve: (/** @type {string} */ wanted) => ROOT + (find(wanted) ?? wanted),
    });
    /** @type {{exports: any} & Record<string, unknown>} */
    const module = {
      id: filename,
      filename,
      exports: {},
      parent,
      require,
      children: [],
      paths: [],
    };
    const run = host.compile(file);
    // Remembering each match slows all regular expressions, so only a file that names RegExp pays
    // for it.
    if (/RegExp\s*[.[]/.test(String(run))) library("regexp");
    cache[filename] = module;
    try {
      run.call(
        module.exports,
        module.exports,
        require,
        module,
        filename,
        filename.slice(0, filename.lastIndexOf("/")),
      );
    } catch (error) {
      delete cache[filename];
      throw error;
    }
    return module.exports;
  }

  return (/** @type {string} */ question) =>
    ask(question, (/** @type {string} */ file) => {
      const exports = load(file, main);
      host.noteLoaded();
      return exports;
    });
});
