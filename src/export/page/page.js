// The exported page: a viewer that keeps its current step in the URL's hash.
import { html, themeButton } from "./dom.js";
import { printButtons } from "./sheet.js";
import { Viewer } from "./viewer.js";

/** @type {import("./viewer.js").Steps} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const viewer = new Viewer(data);

/**
 * `#at-7.2` has a step's number. `#step-9`, which people may have bookmarked, counts every part as
 * a step.
 */
function jumpToHash() {
  const [, kind, number, part] = /(at|step)-(\d+)(?:\.(\d+))?/.exec(location.hash) ?? [];
  const index = data.steps.findLastIndex(
    (step) =>
      step.number < Number(number) ||
      (step.number === Number(number) && (step.part ?? 0) <= Number(part ?? step.slides ?? 0)),
  );
  viewer.jump(kind === "step" ? Number(number) : index);
}

viewer.onStep = (/** @type {number} */ step) => {
  try {
    history.replaceState(null, "", `#at-${viewer.label(step)}`);
  } catch {
    // Browsers limit how often this may be called. A refusal only leaves the URL out of date.
  }
};
document.title = data.title;
document.body.append(
  html("header", {}, html("h1", { dir: "auto" }, data.title), ...printButtons(data), themeButton()),
  html("main", {}, viewer.element),
);
document.addEventListener("keydown", (event) => viewer.key(event));
window.addEventListener("hashchange", jumpToHash);
jumpToHash();
