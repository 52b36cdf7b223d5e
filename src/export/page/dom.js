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
    if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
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
 * Makes a button that takes no focus when clicked, so that Space and the arrow keys still go to the
 * page.
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("click", () => action());
  return element;
}

/**
 * Text whose parts in backticks are code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withCode(text) {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? html("code", { dir: "ltr" }, part) : part));
}

/**
 * A text's direction, judged by its letters outside backticks. `dir="auto"` would be misled by a
 * leading command.
 * @param {string} text
 */
export function directionOf(text) {
  const letters = text.replace(/`[^`]+`/g, "").match(/\p{L}/gu) ?? [];
  const rightToLeft = letters.filter((letter) =>
    /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(letter),
  );
  return rightToLeft.length * 3 > letters.length ? "rtl" : "ltr";
}

/** @param {string} text */
export function prose(text) {
  return html("p", { dir: directionOf(text) }, ...withCode(text));
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * A button that switches between light and dark, and remembers the choice if storage is available.
 */
export function themeButton() {
  const root = document.documentElement;
  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // Without storage, the choice lasts until the page is closed.
    }
  };
  withStorage((storage) => (root.dataset.theme = storage.getItem("gridplay-theme") ?? ""));
  const toggle = () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem("gridplay-theme", isDark ? "light" : "dark"));
  };
  return button("◐", toggle, {
    id: "theme",
    "aria-label": "Light or dark",
    title: "Light or dark",
  });
}
