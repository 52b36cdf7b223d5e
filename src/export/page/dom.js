// Making elements. A user's text is only ever set as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes One that is false or undefined is left out.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A click leaves no focus on it, so that Space and the arrows stay the page's own.
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("mousedown", (event) => event.preventDefault());
  made.addEventListener("click", () => action());
  return made;
}

/**
 * Text whose parts in backticks are code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", { dir: "ltr" }, part) : part));
}

/**
 * The way that most of its letters run. A command at its beginning would mislead the browser's own guess.
 * @param {string} text
 */
export function directionOf(text) {
  const letters = text.replace(/`[^`]+`/g, "").match(/\p{L}/gu) ?? [];
  const leftwards = letters.filter((letter) => /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(letter));
  return leftwards.length * 3 > letters.length ? "rtl" : "ltr";
}

/** @param {string} text */
export function prose(text) {
  return html("p", { dir: directionOf(text) }, ...withCode(text));
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Switches between light and dark, and remembers the choice where it may. */
export function themeButton() {
  const root = document.documentElement;
  /** @param {(storage: Storage) => void} use */
  const ifStored = (use) => {
    try {
      use(localStorage);
    } catch {
      // The choice then lasts until the page is closed.
    }
  };
  ifStored((storage) => (root.dataset.theme = storage.getItem("gridplay-theme") ?? ""));
  const toggle = () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    ifStored((storage) => storage.setItem("gridplay-theme", isDark ? "light" : "dark"));
  };
  return button("◐", toggle, { id: "theme", "aria-label": "Light or dark", title: "Light or dark" });
}
