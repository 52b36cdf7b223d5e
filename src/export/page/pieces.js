// How each thing on a board looks and is called. A cell is one unit, with its centre at the origin.
import { html, svg } from "./dom.js";

/** @type {Record<string, [className: string, outline: string][]>} */
const SHAPES = {
  a: [
    ["rock", "M-.42-.14-.24-.41.15-.44.43-.16.39.25.1.44-.32.33z"],
    [
      "crater",
      "M-.22-.1a.08.08 0 1 0 .16 0a.08.08 0 1 0-.16 0M.08.15a.06.06 0 1 0 .12 0a.06.06 0 1 0-.12 0",
    ],
  ],
  m: [
    ["mine", "M0-.33V.33M-.33 0H.33M-.23-.23.23.23M-.23.23.23-.23"],
    ["mine", "M-.19 0a.19.19 0 1 0 .38 0a.19.19 0 1 0-.38 0"],
  ],
  "*": [
    [
      "active",
      "M0-.4.09-.2.28-.28.2-.09.4 0 .2.09.28.28.09.2 0 .4-.09.2-.28.28-.2.09-.4 0-.2-.09-.28-.28-.09-.2z",
    ],
  ],
  r: [
    ["robot", "M-.3-.2H-.03V-.37H.03V-.2H.3V.3H-.3z"],
    ["eyes", "M-.2-.08h.13v.13h-.13zM.07-.08h.13v.13H.07zM-.14.15h.28v.05h-.28z"],
  ],
  u: [["ship", "M0-.38.32.34 0 .18-.32.34z"]],
  g: [["goal", "M-.26-.38H.36L.18-.16.36.06H-.16V.4H-.26z"]],
  x: [["wall", "M-.5-.5h1v1h-1z"]],
  "~": [["zone", "M-.5-.5h1v1h-1z"]],
  "!": [
    ["threat", "M-.03-.16h.06v.2h-.06zM-.03.1h.06v.06h-.06z"],
    ["threat-ground", "M-.5-.5h1v1h-1z"],
  ],
  "†": [["wreck", "M-.42-.42l.2.2M.42-.42l-.2.2M-.42.42l.2-.2M.42.42l-.2-.2"]],
  "×": [["wreck", "M-.25-.25.25.25M.25-.25-.25.25"]],
  o: [["next", "M-.52 0a.52.52 0 1 0 1.04 0a.52.52 0 1 0-1.04 0"]],
};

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
export function colourOf(mover) {
  const className = { u: "ship", r: "robot" }[mover];
  return className
    ? { class: className }
    : { class: "player", style: `--hue:${(75 + 137 * Number(mover)) % 360}` };
}

/** @param {string} glyph */
export function shapeOf(glyph) {
  if (/\d/.test(glyph))
    return svg(
      "g",
      {},
      svg("circle", { ...colourOf(glyph), r: 0.4 }),
      svg("text", { class: "digit" }, glyph),
    );
  return svg(
    "g",
    {},
    ...(SHAPES[glyph] ?? []).map(([className, d]) => svg("path", { class: className, d })),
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
