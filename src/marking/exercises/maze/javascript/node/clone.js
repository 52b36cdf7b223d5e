// `structuredClone`.

(function () {
  /**
   * @param {any} value
   * @param {Map<object, any>} copies What is copied already, so that shared parts stay shared.
   * @returns {any}
   */
  function clone(value, copies) {
    if (typeof value === "function" || typeof value === "symbol") {
      throw Object.assign(new Error(`${String(value)} could not be cloned.`), {
        name: "DataCloneError",
      });
    }
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const copy = shell(value);
    copies.set(value, copy);
    if (value instanceof Map)
      value.forEach((item, key) => copy.set(clone(key, copies), clone(item, copies)));
    else if (value instanceof Set) value.forEach((item) => copy.add(clone(item, copies)));
    else if (Array.isArray(copy) || copy.constructor === Object) {
      for (const key of Object.keys(value))
        copy[key] = typeof value[key] === "string" ? value[key] : clone(value[key], copies);
    }
    return copy;
  }

  /**
   * A copy without the members of a collection.
   * @param {any} value
   * @returns {any}
   */
  function shell(value) {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Error) return new Error(value.message);
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
      return /** @type {any} */ (value).slice(0);
    if (value instanceof Number || value instanceof String || value instanceof Boolean)
      return Object(value.valueOf());
    return {};
  }

  return (/** @type {unknown} */ value) => clone(value, new Map());
});
