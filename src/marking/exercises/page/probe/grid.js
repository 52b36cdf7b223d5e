// Finds the hundred cells, and says how each of them looks.

const SIDE = 10;
/** A grid may have this many more rows or columns, which hold its labels. */
const LABEL_LINES = 2;

/** The properties that can tell two cells with the same content apart. */
const PAINT = [
  "color",
  "background-color",
  "background-image",
  "background-position",
  "border-top-color",
  "border-top-style",
  "border-bottom-color",
  "border-top-left-radius",
  "outline-style",
  "box-shadow",
  "text-shadow",
  "filter",
  "opacity",
  "transform",
  "rotate",
  "scale",
  "clip-path",
  "animation-name",
  "font-size",
  "font-weight",
  "font-style",
  "text-decoration-line",
  "text-transform",
  "fill",
  "stroke",
];

/** The properties by which a piece that lies over the grid is brought to its cell. */
const PLACEMENT = ["transform"];

/** @typedef {{ cells: Element[], withLabels: Set<Element>, layers: Element }} Grid `layers` is where pieces over the grid are looked for. */
/** @typedef {{ content: string, paint: string[] }} Look */

/** @param {Element} element */
export function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/** @type {Grid | null} */
let knownGrid = null;

/** @param {string | null} selector the cells, if a person has named them */
export function findGrid(selector) {
  if (knownGrid?.cells.every((cell) => cell.isConnected) && isShown(knownGrid.cells[0]))
    return knownGrid;
  knownGrid = selector ? arranged([...document.querySelectorAll(selector)].filter(isShown)) : null;
  const containers = [...document.querySelectorAll("body, body *")].filter(
    (element) => element.childElementCount >= SIDE,
  );
  // The cells are the children of one element, or the children of its rows. Inner elements are
  // tried first.
  for (const container of containers.reverse()) {
    const children = [...container.children];
    knownGrid ??=
      arranged(commonest(children)) ??
      arranged(commonest(children.flatMap((row) => [...row.children])));
  }
  return knownGrid;
}

/** The visible elements of the tag that most of them have. @param {Element[]} elements */
function commonest(elements) {
  if (elements.length < SIDE * SIDE) return [];
  const ofTag = (/** @type {string} */ tag) =>
    elements.filter((element) => element.tagName === tag);
  const groups = [...new Set(elements.map((element) => element.tagName))].map(ofTag);
  return groups
    .reduce((most, group) => (group.length > most.length ? group : most))
    .filter(isShown);
}

/**
 * The elements in reading order, if they stand in ten rows of ten, with or without labels around
 * them.
 * @param {Element[]} elements
 * @returns {Grid | null}
 */
function arranged(elements) {
  const placed = elements
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.height);
  placed.sort((a, b) => a.box.top + a.box.bottom - b.box.top - b.box.bottom);
  /** @type {(typeof placed)[]} */
  const lines = [];
  for (const one of placed) {
    const line = lines.at(-1);
    if (line && one.box.top + one.box.height / 2 < line[0].box.bottom) line.push(one);
    else lines.push([one]);
  }
  const all = lines
    .filter((line) => line.length >= SIDE && line.length <= SIDE + LABEL_LINES)
    .map((line) => line.sort((a, b) => a.box.left - b.box.left).map(({ element }) => element));
  const rows = withoutLabels(all);
  if (rows?.some((row) => row.length !== rows[0].length)) return null;
  const columns = rows && withoutLabels(rows[0].map((_, index) => rows.map((row) => row[index])));
  if (!columns) return null;
  const cells = columns[0].flatMap((_, row) => columns.map((column) => column[row]));
  let container = cells[0];
  while (container.parentElement && !container.contains(cells[cells.length - 1]))
    container = container.parentElement;
  return {
    cells,
    withLabels: new Set(all.flat()),
    layers: (container.closest("table") ?? container).parentElement ?? container,
  };
}

/**
 * The pieces that are no children of a cell, but lie over one so that they can glide. Each comes
 * with its cell.
 * @param {Grid} grid
 */
export function spritesOver({ cells, withLabels, layers }) {
  /** @type {Map<Element, Element>} */
  const sprites = new Map();
  /** @param {Element} element */
  const visit = (element) => {
    if (withLabels.has(element)) return;
    const cell =
      getComputedStyle(element).position === "absolute" ? cellUnder(element, cells) : undefined;
    if (cell) sprites.set(element, cell);
    else for (const child of element.children) visit(child);
  };
  visit(layers);
  return sprites;
}

/** The cell under the middle of an element that is about as small as a cell. @param {Element} element @param {Element[]} cells */
function cellUnder(element, cells) {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  return cells.find((cell) => {
    const { left, right, top, bottom, width, height } = cell.getBoundingClientRect();
    return (
      box.width < 1.5 * width &&
      box.height < 1.5 * height &&
      left < x &&
      x < right &&
      top < y &&
      y < bottom
    );
  });
}

/** The look of each cell, in reading order. @param {Grid} grid */
export function looksOf(grid) {
  const sprites = [...spritesOver(grid)];
  const pseudos = mayHavePseudoElements() ? ["::before", "::after"] : [];
  return grid.cells.map((cell) =>
    lookOf(
      cell,
      sprites.filter(([, under]) => under === cell).map(([sprite]) => sprite),
      pseudos,
    ),
  );
}

/**
 * Asking for the style of a pseudo-element is slow, so it is done only where a style sheet has one.
 */
function mayHavePseudoElements() {
  const hasOne = (/** @type {CSSRule} */ rule) =>
    /^@import|content:/.test(rule.cssText.replace(/-content:/g, ""));
  try {
    return [...document.styleSheets].some((sheet) => [...sheet.cssRules].some(hasOne));
  } catch {
    // The rules of a sheet from another site cannot be read.
    return true;
  }
}

/** Ten rows, or ten columns, once those at the edges that hold labels are left out. @param {Element[][]} lines */
function withoutLabels(lines) {
  const isLabels = (/** @type {Element[]} */ line) =>
    new Set(line.map((cell) => cell.textContent?.trim())).size >= SIDE;
  const inner = lines.filter(
    (line, index) =>
      lines.length === SIDE || (index > 0 && index < lines.length - 1) || !isLabels(line),
  );
  return inner.length === SIDE ? inner : null;
}

/**
 * What a cell holds, and how that is painted. Digits count as paint, since they often only number
 * the cells or the robots.
 * @param {Element} cell
 * @param {Element[]} sprites the pieces that lie over it
 * @param {string[]} pseudos the pseudo-elements to look at
 * @returns {Look}
 */
function lookOf(cell, sprites, pseudos) {
  /** @type {string[]} */
  const content = [];
  /** @type {string[]} */
  const paint = [];
  /** @param {CSSStyleDeclaration} style @param {string} part */
  const addStyle = (style, part) => {
    for (const property of PAINT) {
      const value = style.getPropertyValue(property);
      if (value !== "none" && !(part === "over." && PLACEMENT.includes(property)))
        paint.push(`${part}${property}:${abridged(value)}`);
    }
    for (const picture of [style.backgroundImage, style.maskImage])
      if (picture.includes("url(")) content.push(`picture:${abridged(picture)}`);
  };
  /** @param {Element} element @param {string} part */
  const add = (element, part) => {
    const style = getComputedStyle(element);
    if (
      style.display === "none" ||
      style.visibility !== "visible" ||
      (element !== cell && style.opacity === "0")
    )
      return;
    addStyle(style, part);
    for (const pseudo of pseudos) {
      const style = getComputedStyle(element, pseudo);
      if (style.content === "none" || style.display === "none") continue;
      addStyle(style, part + pseudo);
      if (style.content !== '""') content.push(`text:${abridged(style.content)}`);
    }
    content.push(...ownContent(element));
    [...element.children].forEach((child, index) => add(child, `${part}${index}.`));
  };
  add(cell, "");
  for (const sprite of sprites) add(sprite, "over.");
  // Two pieces on one cell stand in the page in whatever order they were placed.
  content.sort();
  paint.sort().push(content.join(" "));
  return {
    content: content
      .map((one) => one.replace(/[0-9]/g, ""))
      .filter((one) => !one.endsWith(":"))
      .join(" "),
    paint,
  };
}

/** What an element shows itself, apart from its children. @param {Element} element */
function ownContent(element) {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return [
      `${element.readOnly || element.type === "button" ? "text" : "typed"}:${element.value.trim()}`,
    ];
  if (element instanceof HTMLImageElement)
    return element.getAttribute("src") ? [`picture:${abridged(element.src)}`] : [];
  if (element instanceof HTMLCanvasElement) return [`picture:${abridged(element.toDataURL())}`];
  if (element instanceof SVGGraphicsElement && !(element instanceof SVGTextContentElement)) {
    return [
      `shape:${element.tagName} ${abridged(["href", "xlink:href", "d", "points"].map((name) => element.getAttribute(name) ?? "").join(""))}`,
    ];
  }
  return [...element.childNodes]
    .filter((node) => node.nodeName === "#text")
    .map((node) => `text:${abridged(node.textContent?.trim() ?? "")}`);
}

/** A long text as its beginning and a hash in letters. @param {string} text */
function abridged(text) {
  if (text.length <= 120) return text.toWellFormed();
  let hash = 0;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return (
    text.slice(0, 40).toWellFormed() +
    [...String(hash)].map((digit) => "abcdefghij"[Number(digit)]).join("")
  );
}
