// What a newcomer sees beside the empty board: what this is, how the game is won, and the ways in.
import { button, html } from "../../src/export/page/dom.js";
import { iconOf } from "../../src/export/page/pieces.js";
import type { ButtonId } from "./protocol.ts";

interface WayIn {
  /** The button of the core that it presses, or the part of the page that it opens. */
  id: ButtonId | "editor" | "check";
  label: string;
  glyph: string;
  words: string;
}

const WAYS_IN: WayIn[] = [
  { id: "play-now", label: "Play now", glyph: "u", words: "A random board that can be won." },
  { id: "lessons", label: "Lessons", glyph: "m", words: "Learn both games, a task at a time." },
  { id: "puzzles", label: "Puzzles", glyph: "r", words: "Find the one move that wins." },
  { id: "maze", label: "Maze", glyph: "g", words: "The other game: slide to the goal." },
  { id: "editor", label: "Write a script", glyph: "a", words: "Play and test both games in code." },
  {
    id: "check",
    label: "Check a solution",
    glyph: "*",
    words: "Mark your code for the maze exercise.",
  },
];

export function welcome(
  press: (id: ButtonId) => void,
  open: Record<"editor" | "check", () => void>,
): HTMLElement {
  const ways = WAYS_IN.map(({ id, label, glyph, words }, index) => {
    const isPart = id === "editor" || id === "check";
    const attributes = {
      class: index === 0 && "first",
      "aria-describedby": `way-${index}`,
      "data-control": !isPart && JSON.stringify(id),
    };
    const made = button(label, () => (isPart ? open[id]() : press(id)), attributes);
    made.prepend(iconOf(glyph));
    return html("li", {}, made, html("span", { id: `way-${index}`, class: "faint" }, words));
  });
  return html(
    "section",
    { class: "welcome", "aria-label": "Welcome" },
    html("h2", {}, "gridplay"),
    html(
      "p",
      {},
      "Robots ",
      iconOf("r"),
      " hunt your ship ",
      iconOf("u"),
      ". Fly onto a mine ",
      iconOf("m"),
      " to blow up the robots around it. Destroy them all, and you win.",
    ),
    html("ul", {}, ...ways),
  );
}
