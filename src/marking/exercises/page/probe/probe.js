// Runs in a page before its own scripts. It answers dialogs, runs timers, and reports what is to be
// seen. It judges nothing: `../snapshot.rs` reads what it reports.
import {
  clockTime,
  realFrame,
  realTimeout,
  replaceClock,
  runNextTimer,
  runOneFrame,
  seedRandom,
} from "./clock.js";
import { findGrid, isShown, looksOf, spritesOver } from "./grid.js";
import { isAwaited, replaceSounds, watchAnimations } from "./media.js";
import { textBox, tidy, visibleButtons, visibleLines } from "./text.js";

/**
 * How much of the page's time passes between a click and a key, and after a whole step, in
 * milliseconds.
 */
const WITHIN_STEP = 100;
const AFTER_STEP = 10_000;
/** How long a key is held, and what a page gets on top before it is failed: in its time and in real time. */
const KEY_HELD = 250;
const LINGERING = 120_000;
const REAL_LINGERING = 150;
/** A step runs no more timers than this, and the text is read no more often than this meanwhile. */
const MAX_TIMERS = 2000;
const MAX_READINGS = 40;
/** A page that keeps asking is stopped, since nobody is there to give another answer. */
const MAX_DIALOGS = 20;
/** The cell 5,5, in reading order. */
const MIDDLE_CELL = 44;

/** @typedef {{ cells: string | null, counters: (string | null)[] }} Selectors */
/** @typedef {{ cell?: number, button?: string, selector?: string } | "box"} Target */

/** @type {Selectors} */
let selectors = { cells: null, counters: [] };
/** What the next `prompt()` is answered with. @type {string | null} */
let answer = null;
let dialogs = 0;
let wasAsked = false;
let hasBeenClicked = false;
let hasAnimated = false;
/** The nodes that have changed since the text was last read. @type {Set<Node>} */
const changed = new Set();
/** How often each line stood in the page at that time. @type {Map<string, number>} */
let lineCounts = new Map();
/** @type {Set<string>} */
const appeared = new Set();
/** @type {Set<string>} */
const rewritten = new Set();

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  for (const record of records) {
    if (record.type !== "childList") changed.add(record.target);
    for (const node of [...record.addedNodes, ...record.removedNodes]) changed.add(node);
  }
}
const observer = new MutationObserver(noteChanges);

/** @param {unknown} message */
function showDialog(message) {
  if (++dialogs > MAX_DIALOGS) throw new Error("the page keeps opening dialogs");
  Reflect.get(
    globalThis,
    "gridplayDialog",
  )(
    String(message ?? "")
      .slice(0, 2000)
      .toWellFormed(),
  );
}

function answerDialogs() {
  globalThis.alert = showDialog;
  globalThis.confirm = (question) => {
    showDialog(question);
    return !/\b(again|restart|replay|new game|another game)\b/i.test(String(question));
  };
  globalThis.prompt = (question, offered) => {
    showDialog(question);
    if (answer === null && (!hasBeenClicked || /\bname\b/i.test(String(question))))
      return offered || "Player";
    const given = answer;
    wasAsked ||= given !== null;
    answer = null;
    return given;
  };
  // The browser's own bubble on a box that is filled in wrongly.
  addEventListener(
    "invalid",
    ({ target }) => target instanceof HTMLInputElement && showDialog(target.validationMessage),
    true,
  );
}

/** Skips to the end of each animation, and holds an endless one at its start. @param {Animation[]} animations */
function skip(animations) {
  const running = animations.filter((animation) => animation.playState === "running");
  let hasFinishedAny = false;
  for (const animation of running) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) {
      animation.pause();
      animation.currentTime = 0;
    } else {
      animation.finish();
      hasFinishedAny = true;
    }
  }
  return hasFinishedAny;
}

function gridElements() {
  const grid = findGrid(selectors.cells);
  return new Set(grid ? [...grid.withLabels, ...spritesOver(grid).keys()] : []);
}

/**
 * Notes the lines that are new, and those that were written anew. A message may be gone again
 * before the step ends.
 */
function readText() {
  skip(document.getAnimations().filter((animation) => animation instanceof CSSTransition));
  const lines = visibleLines(gridElements());
  const counts = new Map();
  for (const { text, nodes } of lines) {
    counts.set(text, (counts.get(text) ?? 0) + 1);
    if (counts.get(text) > (lineCounts.get(text) ?? 0)) appeared.add(text);
    else if (nodes.some((node) => changed.has(node))) rewritten.add(text);
  }
  lineCounts = counts;
  changed.clear();
  return lines;
}

/** Lets the page's timers and animations run for so long, without waiting. @param {number} duration */
async function settle(duration) {
  const limit = clockTime() + duration;
  let readings = 0;
  for (let turn = 0; turn < MAX_TIMERS; turn++) {
    // Lets chains of promises run on.
    for (let link = 0; link < 10; link++) await null;
    noteChanges(observer.takeRecords());
    if ((changed.size || hasAnimated || turn === 0) && readings++ < MAX_READINGS) {
      hasAnimated = false;
      const moving = document
        .getAnimations()
        .filter(
          (animation) =>
            animation.playState === "running" &&
            animation.effect?.getComputedTiming().endTime !== Infinity,
        );
      const needsFrame = moving.some(isAwaited);
      if (changed.size) readText();
      skip(document.getAnimations());
      if (moving.length) {
        if (needsFrame) await new Promise((done) => [realFrame(done), realTimeout(done, 200)]);
        continue;
      }
    }
    if (!runNextTimer(limit)) return;
  }
}

async function endStep() {
  await settle(AFTER_STEP);
  answer = null;
  dialogs = 0;
}

function forgetMessages() {
  appeared.clear();
  rewritten.clear();
  wasAsked = false;
}

/** @param {Target} target */
function elementOf(target) {
  if (target === "box") return textBox(gridElements());
  if (target.cell !== undefined) return findGrid(selectors.cells)?.cells[target.cell];
  if (target.selector !== undefined)
    return [...document.querySelectorAll(target.selector)].find(isShown);
  return visibleButtons(gridElements()).find(({ label }) => label === target.button)?.element;
}

/** The middle of an element, unless something else lies over it. @param {Element} element */
function pointOf(element) {
  for (let attempt = 0; attempt < 2; attempt++) {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const hit = document.elementFromPoint(x, y);
    const grid = hit && !element.contains(hit) ? findGrid(selectors.cells) : null;
    const isOwnSprite =
      grid &&
      [...spritesOver(grid)].some(([sprite, cell]) => cell === element && sprite.contains(hit));
    if (element.contains(hit) || isOwnSprite) return [x, y];
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  return null;
}

const probe = {
  /** Takes the selectors that a person has given, and returns the first of `all` that is invalid. @param {Selectors} given @param {string[]} all */
  begin(given, all) {
    selectors = given;
    return all.find((selector) => !isValid(selector)) ?? null;
  },

  /**
   * Says where to click.
   * @param {Target} target
   * @param {string | null} promptAnswer
   * @param {boolean} endsStep whether a step came before that nobody has looked at. Its messages are dropped.
   */
  async aim(target, promptAnswer, endsStep) {
    if (endsStep) {
      await endStep();
      forgetMessages();
    }
    await probe.pause();
    hasBeenClicked = true;
    if (promptAnswer !== null) answer = promptAnswer;
    const element = elementOf(target);
    return element ? pointOf(element) : null;
  },

  pause: () => settle(WITHIN_STEP),

  seedRandom,

  async linger() {
    await new Promise((done) => realTimeout(done, REAL_LINGERING));
    await settle(LINGERING);
  },

  async observe() {
    await endStep();
    const lines = readText().map(({ text, heading }) => ({ text, heading }));
    /** @type {Map<string, number>} */
    const looks = new Map();
    const [grid, inGrid] = [findGrid(selectors.cells), gridElements()];
    const cells =
      grid &&
      looksOf(grid)
        .map((look) => JSON.stringify(look))
        .map((look) => {
          if (!looks.has(look)) looks.set(look, looks.size);
          return looks.get(look);
        });
    const counterText = (/** @type {string | null} */ selector) => {
      const element = selector ? elementOf({ selector }) : undefined;
      return element
        ? tidy(element instanceof HTMLInputElement ? element.value : (element.textContent ?? ""))
        : null;
    };
    const snapshot = {
      looks: [...looks.keys()].map((look) => JSON.parse(look)),
      cells,
      lines,
      appeared: [...appeared],
      rewritten: [...rewritten],
      buttons: visibleButtons(inGrid)
        .map(({ label }) => label)
        .slice(0, 50),
      counters: selectors.counters.map(counterText),
      hasBox: !!textBox(inGrid),
      hasCanvas: [...document.querySelectorAll("canvas")].some(isShown),
      isCovered: !!grid && !pointOf(grid.cells[MIDDLE_CELL]),
      wasAsked,
    };
    forgetMessages();
    return snapshot;
  },
};

/** @param {string} selector */
function isValid(selector) {
  try {
    document.querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

replaceClock();
seedRandom(0);
replaceSounds();
answerDialogs();
watchAnimations(() => (hasAnimated = true));
// A game loop sees only the keys that are down while it runs.
addEventListener("keyup", () => runOneFrame(KEY_HELD), true);
// A letter replaces what a box holds, as it does for a person who clears the box first.
addEventListener(
  "keydown",
  ({ key, target }) => key.length === 1 && target instanceof HTMLInputElement && target.select(),
  true,
);
observer.observe(document, {
  subtree: true,
  childList: true,
  characterData: true,
  attributes: true,
});
Object.defineProperty(globalThis, "gridplayProbe", { value: probe });
