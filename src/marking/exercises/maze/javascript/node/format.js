// How `console.log` and `util` turn values into text. Unlike Node's, this keeps a value on one
// line.

(function () {
  const MAX_DEPTH = 2;
  const MAX_ITEMS = 100;

  /**
   * @param {any} value
   * @returns {string}
   */
  function show(value, depth = 0) {
    if (typeof value === "string") return `'${value}'`;
    if (typeof value === "function") return `[Function: ${value.name}]`;
    if (
      typeof value !== "object" ||
      value === null ||
      value instanceof Error ||
      value instanceof RegExp
    )
      return String(value);
    if (depth > MAX_DEPTH) return Array.isArray(value) ? "[Array]" : "[Object]";
    const inner = (/** @type {unknown} */ item) => show(item, depth + 1);
    /** @type {(open: string, items: any[], showItem: (item: any) => string, close: string) => string} */
    const list = (open, items, showItem, close) =>
      items.length
        ? `${open} ${items.slice(0, MAX_ITEMS).map(showItem).join(", ")} ${close}`
        : open + close;
    if (Array.isArray(value)) return list("[", value, inner, "]");
    if (value instanceof Set) return list(`Set(${value.size}) {`, [...value], inner, "}");
    if (value instanceof Map)
      return list(
        `Map(${value.size}) {`,
        [...value],
        ([key, item]) => `${inner(key)} => ${inner(item)}`,
        "}",
      );
    return list("{", Object.keys(value), (key) => `${key}: ${inner(value[key])}`, "}");
  }

  const plain = (/** @type {unknown} */ value) => (typeof value === "string" ? value : show(value));

  /** @param {unknown[]} values */
  function format(...values) {
    const [first, ...rest] = values;
    if (typeof first !== "string" || !rest.length) return values.map(plain).join(" ");
    const filled = first.replace(/%[sdifjoO%]/g, (code) => {
      if (code === "%%") return "%";
      if (!rest.length) return code;
      const value = rest.shift();
      if (code === "%j") return JSON.stringify(value);
      if (code === "%i") return String(parseInt(String(value)));
      return code === "%d" || code === "%f" ? String(Number(value)) : plain(value);
    });
    return [filled, ...rest.map(plain)].join(" ");
  }

  return { format, inspect: (/** @type {unknown} */ value) => show(value) };
});
