// A clock that only moves when it is told to, and random numbers that are the same at each load.

/** How often a page's animation frames come, in its own milliseconds. */
const FRAME_INTERVAL = 32;
/** The page's clock begins at this time at each load. */
const FIRST_DATE = 1_700_000_000_000;

/** @typedef {{ due: number, period: number | null, run: () => void }} Timer */

export const realFrame = requestAnimationFrame.bind(globalThis);
export const realTimeout = setTimeout.bind(globalThis);

/** @type {Map<number, Timer>} */
const timers = new Map();
let lastTimer = 0;
let elapsed = 0;

/**
 * Each look at the clock moves it a little, so that a loop that waits for a time comes to an end.
 */
function readClock() {
  elapsed += 0.01;
  return elapsed;
}

/** @param {unknown} handler @param {unknown} delay @param {unknown[]} args @param {boolean} repeats */
function addTimer(handler, delay, args, repeats) {
  const wait = Math.max(Number(delay) || 0, repeats ? 4 : 0);
  const run =
    typeof handler === "function" ? () => handler(...args) : () => (0, eval)(String(handler));
  timers.set(++lastTimer, { due: elapsed + wait, period: repeats ? wait : null, run });
  return lastTimer;
}

export function replaceClock() {
  const cancel = (/** @type {number} */ id) => void timers.delete(id);
  const now = () => FIRST_DATE + Math.floor(readClock());
  Date.now = now;
  performance.now = readClock;
  Object.assign(globalThis, {
    setTimeout: (
      /** @type {unknown} */ handler,
      /** @type {unknown} */ delay,
      /** @type {unknown[]} */ ...args
    ) => addTimer(handler, delay, args, false),
    setInterval: (
      /** @type {unknown} */ handler,
      /** @type {unknown} */ delay,
      /** @type {unknown[]} */ ...args
    ) => addTimer(handler, delay, args, true),
    requestAnimationFrame: (/** @type {(time: number) => void} */ draw) =>
      addTimer(() => draw(elapsed), FRAME_INTERVAL, [], false),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    Date: new Proxy(Date, {
      construct: (real, args, wanted) =>
        Reflect.construct(real, args.length ? args : [now()], wanted),
    }),
  });
}

/** @param {number} seed */
export function seedRandom(seed) {
  let state = 0x2545f491 ^ Math.imul(seed, 0x9e3779b1) || 1;
  // Marsaglia's xorshift, with 32 bits of state.
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Runs each timer that is due within so long once, as one frame of a game loop. @param {number} time */
export function runOneFrame(time) {
  for (const [id, timer] of [...timers])
    if (timer.due <= elapsed + time && timers.has(id)) run(id, timer);
}

export function clockTime() {
  return elapsed;
}

/**
 * Runs the timer that is due first, if it is due by the time `limit`. Otherwise the clock moves on
 * to that time.
 * @param {number} limit
 * @returns {boolean} whether a timer has run
 */
export function runNextTimer(limit) {
  /** @type {[number, Timer] | undefined} */
  let first;
  for (const entry of timers) if (!first || entry[1].due < first[1].due) first = entry;
  if (!first || first[1].due > limit) {
    elapsed = Math.max(elapsed, limit);
    return false;
  }
  run(...first);
  return true;
}

/** @param {number} id @param {Timer} timer */
function run(id, timer) {
  elapsed = Math.max(elapsed, timer.due);
  if (timer.period === null) timers.delete(id);
  else timer.due = elapsed + timer.period;
  try {
    timer.run();
  } catch (error) {
    reportError(error);
  }
}
