// Stand-ins for the parts of Node that the embedded engine lacks. To name one is harmless. To call
// one does nothing, and is noted, so that a person looks at the mark.

(function (/** @type {unknown} */ _library, /** @type {Host} */ host) {
  /**
   * @param {string} name
   * @returns {any}
   */
  function standIn(name) {
    const use = () => {
      host.noteLacking(name);
      if (name === "fs.existsSync") return false;
      if (/^fs\b/.test(name))
        throw new Error(`${name} is not available: a submission has no files`);
      return standIn(name);
    };
    return new Proxy(function () {}, {
      apply: use,
      construct: use,
      get: (target, key) => member(target, key, name),
    });
  }

  /**
   * @param {any} target
   * @param {string | symbol} key
   * @param {string} name
   */
  function member(target, key, name) {
    if (key === Symbol.toPrimitive) return () => (host.noteLacking(name), name);
    const isOrdinary =
      typeof key === "symbol" ||
      key in target ||
      key === "then" ||
      key === "toJSON" ||
      key === "__esModule";
    return isOrdinary ? target[key] : standIn(`${name}.${key}`);
  }

  /**
   * Gives `object` a stand-in for each member that it does not have.
   * @param {string} name
   * @param {object} object
   */
  const completed = (name, object) =>
    new Proxy(object, { get: (target, key) => member(target, key, name) });
  return { standIn, completed };
});
