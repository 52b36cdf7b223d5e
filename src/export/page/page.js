// The exported page: a viewer whose address follows its step.
import { html, themeButton } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @type {import("./viewer.js").Steps} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const viewer = new Viewer(data);
const followAddress = () => viewer.jump(Number(/\d+/.exec(location.hash)?.[0] ?? 0));

viewer.onStep = (/** @type {number} */ step) => {
  try {
    history.replaceState(null, "", `#step-${step}`);
  } catch {
    // A browser may refuse this when it is asked too often, which only leaves the address behind.
  }
};
document.title = data.title;
document.body.append(html("header", {}, html("h1", { dir: "auto" }, data.title), themeButton()), html("main", {}, viewer.element));
document.addEventListener("keydown", (event) => viewer.key(event));
window.addEventListener("hashchange", followAddress);
followAddress();
