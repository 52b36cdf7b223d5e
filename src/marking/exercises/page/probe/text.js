// The lines of text and the buttons that a person sees around the grid.
import { isShown } from "./grid.js";

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 400;
const BUTTONS =
  "button, input[type=button], input[type=submit], input[type=image], a, [role=button], [onclick]";
const TEXT_BOXES = "input:not([type]), input[type=text], input[type=search], textarea";

/** @typedef {{ text: string, heading: string, nodes: Node[] }} Line */

/**
 * The text as it is broken by blocks and line breaks. A line in a table also has the heading of its
 * column.
 * @param {Set<Element>} cells the grid, which is left out
 * @returns {Line[]}
 */
export function visibleLines(cells) {
  /** @type {Line[]} */
  const lines = [{ text: "", heading: "", nodes: [] }];
  /** @param {string} heading */
  const endLine = (heading) => lines.push({ text: "", heading, nodes: [] });
  /** @param {string} text @param {Node} node @param {boolean} keepsBreaks */
  const write = (text, node, keepsBreaks) => {
    (keepsBreaks ? text.split("\n") : [text]).forEach((piece, index) => {
      if (index > 0) endLine("");
      lines[lines.length - 1].text += piece;
      lines[lines.length - 1].nodes.push(node, node.parentNode ?? node);
    });
  };
  /** @param {Element} element @param {string} outerHeading */
  const visit = (element, outerHeading) => {
    const style = getComputedStyle(element);
    if (
      cells.has(element) ||
      style.display === "none" ||
      element.matches("button, option, noscript") ||
      isFadedOut(element, style)
    )
      return;
    const heading = element instanceof HTMLTableCellElement ? headingOf(element) : outerHeading;
    const isBlock = !["inline", "contents"].includes(style.display) || element.tagName === "BR";
    const isVisible = style.visibility === "visible";
    if (isBlock && !style.display.startsWith("inline")) endLine(heading);
    if (element instanceof HTMLImageElement) {
      if (isVisible)
        write(` ${element.alt || element.src.slice(-40).split("/").pop()} `, element, false);
    } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
      if (isVisible && (element.readOnly || element.disabled) && !element.matches(BUTTONS))
        write(` ${element.value} `, element, true);
    } else if (!(element instanceof HTMLDetailsElement) || element.open) {
      for (const node of element.childNodes) {
        if (node.nodeType === node.ELEMENT_NODE) visit(/** @type {Element} */ (node), heading);
        else if (isVisible && node.nodeType === node.TEXT_NODE)
          write(node.textContent ?? "", node, style.whiteSpace.startsWith("pre"));
      }
    }
    if (isBlock && !style.display.startsWith("inline")) endLine(outerHeading);
    else if (isBlock) write(" ", element, false);
  };
  if (document.body) visit(document.body, "");
  for (const line of lines) line.text = tidy(line.text);
  return lines.filter((line) => line.text).slice(0, MAX_LINES);
}

/** Text that is about to fade in counts as seen. @param {Element} element @param {CSSStyleDeclaration} style */
function isFadedOut(element, style) {
  return (
    style.opacity === "0" &&
    !element.getAnimations().some((animation) => animation.playState === "running")
  );
}

/** @param {HTMLTableCellElement} cell */
function headingOf(cell) {
  const above = cell.closest("table")?.rows[0]?.cells[cell.cellIndex];
  return above && above !== cell ? tidy(above.textContent ?? "") : "";
}

/** @param {string} text */
export function tidy(text) {
  return text.replace(/\s+/g, " ").trim().slice(0, MAX_LINE_LENGTH).toWellFormed();
}

/**
 * What can be clicked outside the grid, each with the words on it.
 * @param {Set<Element>} cells
 */
export function visibleButtons(cells) {
  const [firstCell] = cells;
  const isPointedAt = (/** @type {Element | null} */ element) =>
    !!element && getComputedStyle(element).cursor === "pointer";
  const isButton = (/** @type {Element} */ element) =>
    element.matches(BUTTONS) || (isPointedAt(element) && !isPointedAt(element.parentElement));
  return outside(cells, "*")
    .filter(
      (element) =>
        !(firstCell && element.contains(firstCell)) && isButton(element) && isSeen(element),
    )
    .map((element) => {
      const names = [
        element instanceof HTMLInputElement ? element.value : element.textContent,
        element.getAttribute("aria-label"),
        element.getAttribute("title"),
        element.querySelector("img")?.alt,
        element.id,
      ];
      const words = names.map((name) => tidy(name ?? "")).filter(Boolean);
      return { element, label: words.find((name) => /\p{L}/u.test(name)) ?? words[0] ?? "" };
    });
}

/** The first box outside the grid that can be typed into. @param {Set<Element>} cells */
export function textBox(cells) {
  return outside(cells, TEXT_BOXES).find((box) => box.matches(":read-write") && isSeen(box));
}

/** @param {Element} element */
function isSeen(element) {
  return isShown(element) && element.checkVisibility({ opacityProperty: true });
}

/** @param {Set<Element>} cells @param {string} selector */
function outside(cells, selector) {
  /** @param {Element} parent @returns {Element[]} */
  const within = (parent) =>
    [...parent.children]
      .filter((child) => !cells.has(child))
      .flatMap((child) => [child, ...within(child)]);
  return document.body ? within(document.body).filter((element) => element.matches(selector)) : [];
}
