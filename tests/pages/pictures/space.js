// The rules of the game. Squares are numbered 0 to 99, row by row.

const SQUARES = [...Array(100).keys()];
const xOf = (square) => square % 10;
const yOf = (square) => Math.floor(square / 10);
const gap = (a, b) => Math.max(Math.abs(xOf(a) - xOf(b)), Math.abs(yOf(a) - yOf(b)));
const NEIGHBOURS = SQUARES.map((a) => SQUARES.filter((b) => gap(a, b) === 1));
const HEADINGS = new Map([["w", [0, -1]], ["a", [-1, 0]], ["s", [0, 1]], ["d", [1, 0]]]);

function shuffled(items) {
  const rest = [...items];
  const result = [];
  while (rest.length) result.push(...rest.splice(Math.floor(Math.random() * rest.length), 1));
  return result;
}

class Space {
  rocks = new Set();
  mines = new Set();
  armed = new Set();
  glow = new Set();
  robots = new Set();
  player = null;
  wrecked = false;

  /** Puts an object on a square, in place of whatever was there. */
  place(square, letter) {
    const kinds = { a: this.rocks, m: this.mines, r: this.robots };
    Object.values(kinds).forEach((kind) => kind.delete(square));
    if (this.player === square) this.player = null;
    if (letter === "u") this.player = square;
    else kinds[letter].add(square);
  }

  /** The square next to the player in a direction, or null beyond the edge. */
  ahead([dx, dy]) {
    const x = xOf(this.player) + dx;
    const y = yOf(this.player) + dy;
    return x < 0 || x > 9 || y < 0 || y > 9 ? null : y * 10 + x;
  }

  get boxedIn() {
    return [...HEADINGS.values()]
      .map((heading) => this.ahead(heading))
      .every((square) => square === null || this.rocks.has(square));
  }

  fly(square) {
    this.player = square;
    this.wrecked = this.robots.has(square);
    if (this.mines.delete(square)) {
      this.armed.add(square);
      for (const next of NEIGHBOURS[square]) {
        this.glow.add(next);
        this.robots.delete(next);
      }
    }
  }

  choices(robot) {
    const open = NEIGHBOURS[robot].filter((s) => !this.rocks.has(s) && !this.robots.has(s));
    const mines = open.filter((s) => this.mines.has(s));
    const allowed = mines.length ? mines : open;
    const safe = allowed.filter((s) => !this.glow.has(s));
    return safe.length ? safe : allowed;
  }

  /** Moves one robot, and returns a function that takes the step back. */
  step(from, to) {
    const tookMine = this.mines.delete(to);
    this.robots.delete(from);
    if (!this.glow.has(to)) this.robots.add(to);
    return () => {
      this.robots.delete(to);
      this.robots.add(from);
      if (tookMine) this.mines.add(to);
    };
  }

  /** Robots more than two squares apart cannot get in each other's way. */
  squadrons() {
    let groups = [];
    for (const robot of shuffled(this.robots)) {
      const near = groups.filter((group) => group.some((other) => gap(robot, other) <= 2));
      groups = [...groups.filter((group) => !near.includes(group)), [robot, ...near.flat()]];
    }
    return groups;
  }

  /** The longest series of steps for a squadron. Big squadrons get limited effort. */
  longestPlan(squadron) {
    const known = new Map();
    const area = SQUARES.filter((s) => squadron.some((robot) => gap(robot, s) <= 1));
    let effort = squadron.length <= 5 ? Infinity : 25000;

    const solve = (waiting) => {
      const picture = area.map((s) => (this.robots.has(s) ? "r" : this.mines.has(s) ? "m" : "."));
      const key = waiting + picture.join("");
      if (known.has(key)) return known.get(key);
      effort--;

      let plan = [];
      const steps = waiting.flatMap((from) => shuffled(this.choices(from)).map((to) => [from, to]));
      for (const [from, to] of steps) {
        const undo = this.step(from, to);
        const rest = solve(waiting.filter((robot) => robot !== from));
        undo();
        if (rest.length >= plan.length) plan = [[from, to], ...rest];
        if (plan.length === waiting.length || effort <= 0) break;
      }
      known.set(key, plan);
      return plan;
    };
    return solve(squadron);
  }

  robotSteps() {
    const hunters = NEIGHBOURS[this.player].filter((s) => this.robots.has(s));
    if (hunters.length) return [[shuffled(hunters)[0], this.player]];
    return this.squadrons().flatMap((squadron) => this.longestPlan(squadron));
  }

  moveRobots() {
    for (const [from, to] of this.robotSteps()) {
      this.step(from, to);
      if (to === this.player) this.wrecked = true;
    }
  }

  /** A headline and a reason if the game is over, otherwise null. */
  get verdict() {
    if (this.wrecked && this.robots.size) return ["The computer wins", "Your ship was destroyed."];
    if (this.wrecked) return ["Draw", "Your ship and the last robot went down together."];
    if (!this.robots.size) return ["Victory! You win", "Not a single robot is left."];
    if (!this.mines.size) return ["Draw", "There are no inactive mines left."];
    if (this.boxedIn && [...this.robots].every((robot) => !this.choices(robot).length)) {
      return ["Draw", "Nobody is able to move."];
    }
    return null;
  }
}
