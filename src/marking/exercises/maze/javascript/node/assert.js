// Node's `assert`, and the deep comparison that `util` shares with it.

(function (/** @type {(name: string) => any} */ library) {
  /** @typedef {(one: any, other: any) => boolean} Comparison */

  /**
   * @param {Comparison} same How values that are no objects are compared.
   * @returns {Comparison}
   */
  const deeply = (same) =>
    /** @returns {boolean} */
    function equal(one, other) {
      if (one === other || typeof one !== "object" || typeof other !== "object" || !one || !other)
        return same(one, other);
      if (Array.isArray(one) !== Array.isArray(other)) return false;
      if (same === Object.is && Object.getPrototypeOf(one) !== Object.getPrototypeOf(other))
        return false;
      if (one instanceof Set || one instanceof Map) {
        return (
          one.size === other.size &&
          [...one].every((item) => [...other].some((candidate) => equal(item, candidate)))
        );
      }
      if (one instanceof Date || one instanceof RegExp)
        return String(one.valueOf()) === String(other.valueOf());
      const keys = Object.keys(one);
      return (
        keys.length === Object.keys(other).length &&
        keys.every((key) => key in other && equal(one[key], other[key]))
      );
    };

  /**
   * @param {unknown} isTrue
   * @param {string | Error} [message]
   */
  function ok(isTrue, message = "The assertion failed") {
    if (!isTrue)
      throw message instanceof Error
        ? message
        : Object.assign(new Error(message), { name: "AssertionError", code: "ERR_ASSERTION" });
  }

  /** @param {Function} action */
  function doesThrow(action) {
    try {
      action();
      return false;
    } catch {
      return true;
    }
  }

  /** @param {Comparison} same What `equal` means: `assert.strict` differs from `assert` in that alone. */
  function assertWith(same) {
    /** @type {any} */
    const assert = ok.bind(undefined);
    const comparisons = {
      Equal: same,
      StrictEqual: Object.is,
      DeepEqual: deeply(same),
      DeepStrictEqual: deeply(Object.is),
    };
    for (const [name, compare] of Object.entries(comparisons)) {
      /** @type {(wanted: boolean) => (one: unknown, other: unknown, message?: string) => void} */
      const check = (wanted) => (one, other, message) =>
        ok(compare(one, other) === wanted, message);
      assert[name[0].toLowerCase() + name.slice(1)] = check(true);
      assert[`not${name}`] = check(false);
    }
    return library("lacking").completed(
      "assert",
      Object.assign(assert, {
        ok,
        fail: (/** @type {string} */ message) => ok(false, message),
        match: (/** @type {string} */ text, /** @type {RegExp} */ pattern) =>
          ok(pattern.test(text)),
        throws: (/** @type {Function} */ action) =>
          ok(doesThrow(action), "Missing expected exception"),
        doesNotThrow: (/** @type {Function} */ action) => void action(),
      }),
    );
  }

  const assert = assertWith((one, other) => one == other);
  assert.strict = assertWith(Object.is);
  return { assert, isDeepStrictEqual: deeply(Object.is) };
});
