// `process`, `Buffer`, `performance` and the timers.

(function (
  /** @type {(name: string) => any} */ library,
  /** @type {Host} */ host,
  /** @type {(text: () => string) => boolean} */ write,
) {
  const { completed, standIn } = library("lacking");
  const began = Date.now();
  const now = () => Date.now() - began;
  const nothing = () => {};

  /** @param {number[]} since */
  function hrtime([seconds, nanoseconds] = [0, 0]) {
    const passed = now() * 1e6 - seconds * 1e9 - nanoseconds;
    return [Math.floor(passed / 1e9), passed % 1e9];
  }
  hrtime.bigint = () => BigInt(now()) * 1_000_000n;

  const stream = {
    write: (/** @type {unknown} */ text) => write(() => String(text)),
    isTTY: undefined,
    columns: undefined,
    on: nothing,
  };
  const process = completed("process", {
    argv: ["node", "gridplay"],
    env: {},
    platform: "linux",
    version: "v20.0.0",
    versions: { node: "20.0.0" },
    pid: 1,
    browser: undefined,
    exitCode: undefined,
    stdout: completed("process.stdout", stream),
    stderr: completed("process.stderr", stream),
    hrtime,
    uptime: () => now() / 1000,
    cwd: () => "/submission",
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0 }),
    on: nothing,
    once: nothing,
    nextTick: nothing,
    exit() {
      throw new Error("process.exit ended the program before it gave an answer");
    },
  });

  /** Bytes of UTF-8 text. */
  class Bytes extends Uint8Array {
    /** @param {string} [encoding] */
    toString(encoding) {
      checkEncoding(encoding);
      return decodeURIComponent(
        Array.from(this, (byte) => "%" + byte.toString(16).padStart(2, "0")).join(""),
      );
    }

    /** @param {Uint8Array} other */
    equals(other) {
      return this.join() === other.join();
    }
  }

  /** @param {string} [encoding] */
  function checkEncoding(encoding = "utf8") {
    if (!/^(utf-?8|ascii)$/i.test(encoding)) host.noteLacking(`Buffer's encoding ${encoding}`);
  }

  /**
   * @param {string | ArrayLike<number>} source
   * @param {string} [encoding]
   */
  function from(source, encoding) {
    if (typeof source !== "string") return new Bytes(source);
    checkEncoding(encoding);
    const bytes = encodeURIComponent(source).match(/%..|./g) ?? [];
    return new Bytes(
      bytes.map((byte) => (byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0))),
    );
  }

  Object.setPrototypeOf(
    Bytes.prototype,
    new Proxy(Uint8Array.prototype, {
      get: (target, key, buffer) =>
        /^(read|write|copy$|compare$|swap)/.test(String(key))
          ? standIn(`Buffer.${String(key)}`)
          : Reflect.get(target, key, buffer),
    }),
  );
  const Buffer = completed(
    "Buffer",
    Object.assign(
      function (/** @type {string} */ text) {
        return from(text);
      },
      {
        prototype: Bytes.prototype,
        from,
        alloc: (/** @type {number} */ size, /** @type {string | number} */ fill = 0) =>
          new Bytes(size).fill(typeof fill === "string" ? fill.charCodeAt(0) : fill),
        byteLength: (/** @type {string} */ text) => from(text).length,
        concat: (/** @type {Bytes[]} */ parts) => new Bytes(parts.flatMap((part) => [...part])),
        isBuffer: (/** @type {unknown} */ value) => value instanceof Bytes,
      },
    ),
  );

  // The answer is taken as soon as the student's function returns, and in Node no timer fires
  // before that.
  const timer = { ref: () => timer, unref: () => timer, refresh: () => timer };
  const set = () => timer;
  return {
    process,
    Buffer,
    performance: completed("performance", {
      now,
      timeOrigin: began,
      mark: nothing,
      measure: nothing,
    }),
    ...{ setTimeout: set, setInterval: set, setImmediate: set },
    ...{ clearTimeout: nothing, clearInterval: nothing, clearImmediate: nothing },
  };
});
