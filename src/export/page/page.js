// The exported page: a viewer that keeps its current step in the URL's hash.
import { html, themeButton } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @type {import("./viewer.js").Steps} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const viewer = new Viewer(data);
const jumpToHash = () => viewer.jump(Number(/\d+/.exec(location.hash)?.[0] ?? 0));

viewer.onStep = (/** @type {number} */ step) => {
  try {
    history.replaceState(null, "", `#step-${step}`);
  } catch {
    // Browsers limit how often this may be called. A refusal only leaves the URL out of date.
  }
};
document.title = data.title;
document.body.append(html("header", {}, html("h1", { dir: "auto" }, data.title), themeButton()), html("main", {}, viewer.element));
document.addEventListener("keydown", (event) => viewer.key(event));
window.addEventListener("hashchange", jumpToHash);
jumpToHash();
