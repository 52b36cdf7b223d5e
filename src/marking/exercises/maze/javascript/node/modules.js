// What `require` gives for a name that is none of the submission's files.

(function (/** @type {(name: string) => any} */ library) {
  const NODE_MODULES =
    `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
      events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
      string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`.split(
      /\s+/,
    );
  const { completed, standIn } = library("lacking");

  /** @param {string} path */
  function normalize(path) {
    /** @type {string[]} */
    const names = [];
    for (const name of path.split("/")) {
      if (name === ".." && names.length && names.at(-1) !== "..") names.pop();
      else if (name && name !== ".") names.push(name);
    }
    return (path.startsWith("/") ? "/" : "") + names.join("/") || ".";
  }

  /** @param {string} path */
  function basename(path, ending = "") {
    const name = path.split("/").findLast(Boolean) ?? "";
    return ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
  }

  class EventEmitter {
    /** @type {{event: unknown, listener: Function, isOnce: boolean}[]} */
    #listeners = [];

    /** @type {(event: unknown, listener: Function, isOnce?: boolean) => this} */
    on(event, listener, isOnce = false) {
      this.#listeners.push({ event, listener, isOnce });
      return this;
    }

    /** @type {(event: unknown, listener: Function) => this} */
    once(event, listener) {
      return this.on(event, listener, true);
    }

    /** @type {(event: unknown, listener: Function) => this} */
    off(event, listener) {
      this.#listeners = this.#listeners.filter(
        (one) => one.event !== event || one.listener !== listener,
      );
      return this;
    }

    /** @type {(event: unknown, ...values: unknown[]) => boolean} */
    emit(event, ...values) {
      const called = this.#listeners.filter((one) => one.event === event);
      this.#listeners = this.#listeners.filter((one) => one.event !== event || !one.isOnce);
      for (const { listener } of called) listener.apply(this, values);
      return called.length > 0;
    }
  }

  /** @type {Record<string, () => object>} */
  const provided = {
    assert: () => library("assert").assert,
    "assert/strict": () => library("assert").assert.strict,
    buffer: () => ({ Buffer: library("globals").Buffer }),
    console: () => console,
    events: () => Object.assign(EventEmitter, { EventEmitter }),
    os: () => ({ EOL: "\n", platform: () => "linux" }),
    path: () => ({
      sep: "/",
      normalize,
      basename,
      join: (/** @type {string[]} */ ...parts) => normalize(parts.filter(Boolean).join("/")),
      resolve: (/** @type {string[]} */ ...parts) =>
        normalize(
          parts.reduce(
            (path, part) => (part.startsWith("/") ? part : `${path}/${part}`),
            "/submission",
          ),
        ),
      dirname: (/** @type {string} */ path) => normalize(`${path}/..`),
      extname: (/** @type {string} */ path) => /.(\.[^.]*)$/.exec(basename(path))?.[1] ?? "",
      isAbsolute: (/** @type {string} */ path) => path.startsWith("/"),
    }),
    perf_hooks: () => ({ performance: library("globals").performance }),
    process: () => library("globals").process,
    timers: () => library("globals"),
    util: () => ({
      ...library("format"),
      isDeepStrictEqual: library("assert").isDeepStrictEqual,
      isArray: Array.isArray,
      promisify: () => standIn("util.promisify"),
      inherits: (/** @type {Function} */ child, /** @type {Function} */ parent) =>
        void Object.setPrototypeOf(child.prototype, parent.prototype),
    }),
  };

  return (/** @type {string} */ wanted) => {
    const name = wanted.replace(/^node:/, "");
    if (Object.hasOwn(provided, name)) return completed(name, provided[name]());
    if (name !== wanted || NODE_MODULES.includes(name.split("/")[0])) return standIn(name);
    const message = `Cannot find module '${wanted}': only the submission's own files and Node's modules can be required`;
    throw Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
  };
});
