// How each thing on a board looks and is called. A cell is one unit, with its centre at the origin.
import { html, svg } from "./dom.js";
// For each glyph its outlines, each with its class. `p` is any player, `n` is behind a robot's
// number, and `?` marks a chosen cell. Exported pictures use them too.
import SHAPES from "./shapes.json";

/** @type {Record<string, string>} */
export const NAMES = {
  ".": "empty",
  a: "asteroid",
  m: "mine",
  "*": "active mine",
  r: "robot",
  u: "your ship",
  "@": "your ship on an active mine",
  "~": "blast zone",
  "!": "threatened",
  "†": "destroyed",
  x: "wall",
  "-": "floor",
  g: "goal",
  o: "moves next",
  "×": "blocked",
};

/** @param {string} mover */
export function classOf(mover) {
  return { u: "ship", r: "robot" }[mover] ?? `player player-${mover}`;
}

/** @param {string} glyph */
export function shapeOf(glyph) {
  const outlines = /** @type {Record<string, string[][]>} */ (SHAPES);
  if (/\d/.test(glyph))
    return svg(
      "g",
      {},
      svg("path", { class: classOf(glyph), d: outlines.p[0][1] }),
      svg("text", { class: "digit" }, glyph),
    );
  return svg(
    "g",
    {},
    ...(outlines[glyph] ?? []).map(([name, d]) => svg("path", { class: name, d })),
  );
}

/** @param {string} glyph */
export function iconOf(glyph) {
  return svg(
    "svg",
    { class: "icon", viewBox: "-.6 -.6 1.2 1.2", "aria-hidden": "true" },
    shapeOf(glyph),
  );
}

/** @param {boolean} isMaze */
export function legendOf(isMaze) {
  return [...(isMaze ? "1gxo×" : "urm*a~!†")].map((glyph) =>
    html("li", {}, iconOf(glyph), NAMES[glyph] ?? "player"),
  );
}
